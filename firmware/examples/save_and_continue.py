"""Keeps a maze's place in a file, and goes on from there at the next run."""

import os

from eller import Maze

maze = Maze(20, seed=7)
try:
    with open("place.bin", "rb") as saved:
        maze.restore(int.from_bytes(saved.read(8), "little"), saved.read())
except OSError:
    pass  # This is the first run.
except ValueError:
    print("place.bin holds no place in this maze, so it starts from the top")

for _ in range(5):
    row = next(maze)
    print("".join("_" if row.wall_south(x) else " " for x in range(maze.width)), row.y)

# The new file takes the old one's name in one step, so a power cut leaves one of them whole.
y, state = maze.checkpoint()
with open("place.new", "wb") as file:
    file.write(y.to_bytes(8, "little") + state)
getattr(os, "replace", os.rename)("place.new", "place.bin")  # On Windows, only replace does that.
