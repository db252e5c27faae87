"""Judges a maze that was read from a damaged file, with none of eller's own analysis."""

import numpy as np

from eller_host import to_array
from rig import oracle
from rig.mazes import packed


def assert_perfect(maze):
    """Tiles that make a maze of cells must be read as one. Any others must be a tree."""
    if not maze.imported.tile_map:
        assert oracle.is_perfect(oracle.grid(maze.width, packed(maze)))
        return
    walls = to_array(maze).astype(bool)
    odd_sides = all(side % 2 and side > 2 for side in walls.shape)
    assert not (odd_sides and walls[::2, ::2].all() and not walls[1::2, 1::2].any())
    floor = {(int(x), int(y)) for y, x in np.argwhere(~walls)}
    doors = sum(((x + 1, y) in floor) + ((x, y + 1) in floor) for x, y in floor)
    reached = [min(floor)]
    for x, y in reached:
        reached += {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)} & floor - set(reached)
    assert len(reached) == len(floor) == doors + 1
