"""Pimoroni Pico Display Pack 2.0."""

PANEL = "st7789"
SIZE = (240, 320)
SPI = {"sck": 18, "mosi": 19, "cs": 17, "dc": 16, "backlight": 20}
BUTTONS = {"mode": 12, "next": 13, "pause": 14, "new": 15}
LABELS = {"mode": "A", "next": "B", "pause": "X", "new": "Y"}
# In a game the same four steer: top left is up, and so on clockwise.
JOYSTICK = {"up": 13, "right": 12, "down": 14, "left": 15}
LED = {"red": 6, "green": 7, "blue": 8}  # lit when low
