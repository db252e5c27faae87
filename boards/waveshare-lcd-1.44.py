"""Waveshare Pico-LCD-1.44."""

PANEL = "st7735"
SIZE = (128, 128)
ROTATE = 90
BGR = True
CELL = 7
WALL = 1
SPI = {"sck": 10, "mosi": 11, "cs": 9, "dc": 8, "reset": 12, "backlight": 13}
BUTTONS = {"mode": 15, "next": 17, "pause": 2, "new": 3}  # from the bottom
LABELS = {"mode": "KEY0", "next": "KEY1", "pause": "KEY2", "new": "KEY3"}
# In a game the same four steer.
JOYSTICK = {"up": 3, "left": 2, "right": 17, "down": 15}
