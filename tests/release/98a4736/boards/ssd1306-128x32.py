"""A 0.91-inch SSD1306 OLED on I2C."""

PANEL = "ssd1306"
SIZE = (128, 32)
I2C = {"sda": 4, "scl": 5}  # add "address": 0x3D for a module set to it

# With no buttons the modes take turns. Each goes between its pin and ground:
# BUTTONS = {"mode": 12, "next": 13, "pause": 14, "new": 15}
