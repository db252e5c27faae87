"""Code for the Pico's own hardware, and for the parts that are wired to it."""
