"""A Pico that serves a hardware UART as well as USB."""

# Cross the wires: tx to the adapter's RX, rx to its TX. Join the grounds. 3.3 V only.
UART = {"tx": 0, "rx": 1, "baud": 115200}
