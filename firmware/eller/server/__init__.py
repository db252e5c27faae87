"""Answers people and programs over serial, and gives the screen and the printer their turns."""
