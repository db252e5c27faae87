"""Mazes on a thermal printer."""
