"""A strip of four 8x8 MAX7219 LED matrices."""

PANEL = "max7219"
SIZE = (32, 8)
SPI = {"sck": 18, "mosi": 19, "cs": 17}  # The modules call them CLK, DIN and CS.
