"""Waveshare Pico-LCD-1.8."""

PANEL = "st7735"
SIZE = (128, 160)
ROTATE = 90
CELL = 7
WALL = 1
SPI = {"sck": 10, "mosi": 11, "cs": 9, "dc": 8, "reset": 12, "backlight": 13}
