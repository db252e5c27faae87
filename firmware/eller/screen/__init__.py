"""Mazes on a panel. Nothing here is loaded unless the board file names one."""
