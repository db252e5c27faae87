"""A Pico on USB, with nothing attached."""

# CLOCK = 200_000_000  # uncomment for the fast setting
