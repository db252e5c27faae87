"""Waveshare Pico-LCD-1.14."""

PANEL = "st7789"
SIZE = (135, 240)
SPI = {"sck": 10, "mosi": 11, "cs": 9, "dc": 8, "reset": 12, "backlight": 13}
# A, B, joystick press and joystick up. The older version has these four as keys, and no joystick:
# to play on it, take the JOYSTICK line out.
BUTTONS = {"mode": 15, "next": 17, "pause": 3, "new": 2}
LABELS = {"mode": "A", "next": "B", "pause": "click"}
# As the picture stands before it is turned. `set rotate 90` gives the board's own way up.
JOYSTICK = {"up": 16, "right": 2, "down": 20, "left": 18}
