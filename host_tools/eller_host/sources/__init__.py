"""Mazes that are generated as they are read: whole, or a window of one."""
