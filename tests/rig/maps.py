"""Tile maps of the kinds that games and robots have. True is a wall, and each has a border."""

import numpy as np

from . import oracle


def _walled(tiles):
    return np.pad(tiles, 1, constant_values=True)


def _size(dice):
    return dice.randint(20, 70), dice.randint(20, 70)


def obstacles(dice):
    noise = np.random.default_rng(dice.getrandbits(30)).random(_size(dice))
    return _walled(noise < dice.uniform(0.05, 0.4))


def cave(dice):
    tiles = _walled(np.random.default_rng(dice.getrandbits(30)).random(_size(dice)) < 0.45)
    for _ in range(dice.randint(1, 4)):
        tiles = _walled(np.lib.stride_tricks.sliding_window_view(tiles, (3, 3)).sum((2, 3)) > 4)
    return tiles


def dungeon(dice):
    """Rooms in solid rock, with a corridor from each to the next."""
    tiles, last = np.ones(_size(dice), bool), None
    for _ in range(dice.randint(4, 12)):
        y, x = (dice.randrange(length - 4) for length in tiles.shape)
        tiles[y : y + dice.randint(3, 9), x : x + dice.randint(3, 9)] = False
        if last:
            tiles[y, min(x, last[0]) : max(x, last[0]) + 1] = False
            tiles[min(y, last[1]) : max(y, last[1]) + 1, last[0]] = False
        last = x, y
    return _walled(tiles)


def maze_with_rooms(dice):
    width, height = dice.randint(6, 30), dice.randint(6, 30)
    tiles = np.array(oracle.maze_grid(width, height, dice.getrandbits(30)), bool)
    for _ in range(dice.randint(1, 4)):
        x, y = 2 * dice.randrange(width - 3) + 1, 2 * dice.randrange(height - 3) + 1
        tiles[y : y + dice.choice((3, 5)), x : x + dice.choice((3, 5))] = False
    return tiles


def floor_plan(dice):
    """Square rooms with thin walls, most of which have a narrow door."""
    step, count = dice.choice((4, 8, 16)), dice.randint(3, 8)
    tiles = np.zeros((step * count + 1,) * 2, bool)
    tiles[::step] = tiles[:, ::step] = True
    for walls in (tiles, tiles.T):
        for line, room in np.ndindex(count - 1, count):
            walls[step * (line + 1), step * room + dice.randrange(1, step)] = dice.random() < 0.2
    return tiles


KINDS = (obstacles, cave, dungeon, maze_with_rooms, floor_plan)
