"""Waveshare Pico-OLED-1.3, on SPI as it comes."""

PANEL = "sh1107"
SIZE = (64, 128)
ROTATE = 90
SPI = {"sck": 10, "mosi": 11, "cs": 9, "dc": 8, "reset": 12}
BUTTONS = {"mode": 15, "next": 17}
LABELS = {"mode": "KEY0", "next": "KEY1"}
