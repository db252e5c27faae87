"""A 1.3-inch SH1106 OLED on I2C."""

PANEL = "sh1106"
SIZE = (128, 64)
I2C = {"sda": 4, "scl": 5}  # add "address": 0x3D for a module set to it

# With no buttons the modes take turns. Each goes between its pin and ground:
# BUTTONS = {"mode": 12, "next": 13, "pause": 14, "new": 15}
