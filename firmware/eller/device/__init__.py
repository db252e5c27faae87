"""The Pico's own hardware: its pins, buttons, clock and UARTs."""
