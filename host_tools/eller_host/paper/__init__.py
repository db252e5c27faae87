"""Mazes as PDF: single sheets, posters, and books with their titles."""
