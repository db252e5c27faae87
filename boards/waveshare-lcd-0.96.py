"""Waveshare Pico-LCD-0.96."""

PANEL = "st7735"
SIZE = (80, 160)
ROTATE = 270
BGR = True
CELL = 7
WALL = 1
SPI = {"sck": 10, "mosi": 11, "cs": 9, "dc": 8, "reset": 12, "backlight": 13}
BUTTONS = {"mode": 15, "next": 17, "pause": 3}  # pause is the joystick's press
LABELS = {"mode": "A", "next": "B", "pause": "click"}
JOYSTICK = {"up": 2, "right": 20, "down": 18, "left": 16}
