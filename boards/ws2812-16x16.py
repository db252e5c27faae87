"""A 16x16 panel of WS2812 LEDs (NeoPixels)."""

PANEL = "ws2812"
SIZE = (16, 16)
NEOPIXEL = {"data": 6}
ZIGZAG = True  # Every second row runs backwards. Write False if all rows run the same way.
