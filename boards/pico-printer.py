"""A TTL thermal printer and a button. Read docs/printer.md first: its outputs may be 5 V."""

PRINTER = {"tx": 4, "rx": 5, "baud": 9600, "button": 15, "heat": (11, 120, 40)}
