"""Mazes as text, pictures and arrays. ../formats.py lists every output format."""
