"""Keeps a maze's place in a file, and goes on from there at the next run."""

from eller import Maze

maze = Maze(20, seed=7)
try:
    with open("place.bin", "rb") as saved:
        maze.restore(int.from_bytes(saved.read(8), "little"), saved.read())
except OSError:
    pass  # the first run

for _ in range(5):
    row = next(maze)
    print("".join("_" if row.wall_south(x) else " " for x in range(maze.width)), row.y)

y, state = maze.checkpoint()
with open("place.bin", "wb") as file:
    file.write(y.to_bytes(8, "little") + state)
