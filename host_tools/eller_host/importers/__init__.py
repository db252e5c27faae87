"""Reads other people's mazes: text, pictures and arrays. readers.py lists the formats."""
