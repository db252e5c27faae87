"""Mazes in pictures. Each guess at the colours, the place and the grid is checked by redrawing."""
