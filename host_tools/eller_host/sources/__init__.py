"""Mazes that are generated as they are read: whole, or any window of one."""
