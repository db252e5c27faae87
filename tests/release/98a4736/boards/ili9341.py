"""A 2.2 to 3.2-inch ILI9341 LCD module on SPI."""

PANEL = "ili9341"
SIZE = (240, 320)
# miso only lets `info` tell whether the panel is there.
SPI = {"sck": 18, "mosi": 19, "miso": 16, "cs": 17, "dc": 20, "reset": 21, "backlight": 22}

# With no buttons the modes take turns. Each goes between its pin and ground:
# BUTTONS = {"mode": 12, "next": 13, "pause": 14, "new": 15}
