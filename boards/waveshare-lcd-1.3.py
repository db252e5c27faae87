"""Waveshare Pico-LCD-1.3."""

PANEL = "st7789"
SIZE = (240, 240)
SPI = {"sck": 10, "mosi": 11, "cs": 9, "dc": 8, "reset": 12, "backlight": 13}
BUTTONS = {"mode": 15, "next": 17, "pause": 19, "new": 21}
LABELS = {"mode": "A", "next": "B", "pause": "X", "new": "Y"}
# As the picture stands before it is turned. `set rotate 90` gives the board's own way up.
JOYSTICK = {"up": 16, "right": 2, "down": 20, "left": 18}
