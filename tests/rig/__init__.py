"""Test equipment: the emulated Pico, models of the panels, and independent references."""
