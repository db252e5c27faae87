"""The one-row core: the kernel that makes a row, and the numbers that define a maze."""
