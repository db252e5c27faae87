"""Corner-to-corner solutions over many seeds: their lean, and their share in the last row"""

import numba
import numpy as np

from eller_host import generate, info, solve
from rig.mazes import Packed, packed

from .report import report

SEEDS = {(20, 20): 1500, (40, 25): 800, (100, 100): 400, (1000, 1000): 150, (2000, 100): 200}


@numba.njit
def kruskal(width, height, seed):
    """Packed rows. A door is numbered as its bit is."""
    np.random.seed(seed)
    pitch = (width + 3) // 4 * 4
    rows, parent = np.zeros(pitch * height // 4, np.uint8), np.arange(pitch * height)
    for door in np.random.permutation(2 * pitch * height):
        one = door // 2
        other = one + pitch if door % 2 else one - 1
        if one % pitch < width and (other < len(parent) if door % 2 else one % pitch > 0):
            while parent[one] != one:
                parent[one] = parent[parent[one]]
                one = parent[one]
            while parent[other] != other:
                parent[other] = parent[parent[other]]
                other = parent[other]
            if one != other:
                parent[one] = other
                rows[door // 8] |= 1 << door % 8
    return rows


class InOneBand(Packed):
    def bands(self, first=0, stop=None):
        yield self.rows


def figures(width, height, rows_of, seeds):
    """Lean; then in percent: the last row's share, horizontal passages and dead ends."""
    found = []
    for seed in range(seeds):
        maze = InOneBand(width, rows_of(seed))
        (x, y), facts = np.array(list(solve(maze).cells())).T, info(maze)
        shares = (
            np.mean(y == height - 1),
            facts["horizontal_share"],
            facts["dead_ends"] / maze.cells,
        )
        found.append([np.mean(y / (height - 1) - x / (width - 1)), *(100 * s for s in shares)])
    return np.mean(found, 0)


def run():
    for (width, height), seeds in SEEDS.items():
        size = (width, height)
        winding = figures(*size, lambda n, s=size: packed(generate(*s, n)), seeds)
        usual = figures(*size, lambda n, s=size: packed(generate(*s, n, winding=False)), seeds // 4)
        theirs = figures(*size, lambda n, s=size: kruskal(*s, n), seeds // 4)
        limits = (
            ("lean", "", -0.08, 0.08),
            ("last row", "%", None, round(usual[1] * (2 / 3 if width == 20 else 1 / 2), 1)),
            ("horizontal", "%", 49, 52),
            ("dead ends", "%", 29, 31.5),
        )
        for index, (name, unit, least, most) in enumerate(limits):
            note = f"no winding {usual[index]:.3g}, Kruskal {theirs[index]:.3g}"
            report(f"winding {width}x{height}, {name}", winding[index], unit, least, most, note)
