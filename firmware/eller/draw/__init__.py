"""Turns packed rows into tiles, text, digits and pixels."""
