"""Mazes drawn in characters: from a file's lines, through blocks of them, to tiles."""
