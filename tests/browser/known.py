"""What the canvas should show, worked out by the oracle and not by eller."""

from itertools import pairwise

import numpy as np

from rig import oracle

from .driver import FINISH, PATH, START, TRAIL

ARROWS = {(-1, 0): "ArrowLeft", (1, 0): "ArrowRight", (0, -1): "ArrowUp", (0, 1): "ArrowDown"}


class Known:
    """A maze of which `grid` holds the tiles from row `top` and column `left` on."""

    def __init__(self, grid, height=None, top=0, left=0):
        self.grid, self.top, self._left = grid, top, left
        self.width, self.height = left + len(grid[0]) // 2, height or len(grid) // 2
        self._array = np.array(grid)

    def tiles(self, lines, columns):
        assert lines.min() >= 2 * self.top and columns.min() >= 2 * self._left
        return self._array[np.ix_(lines - 2 * self.top, columns - 2 * self._left)]

    def open_gates(self):
        """Open the border above the top left cell and below the bottom right one."""
        self._array[0, 1] = self._array[-1, -2] = 0

    def path(self, start, finish):
        cells = oracle.path(self.grid, *((x, y - self.top) for x, y in (start, finish)))
        return [(x, y + self.top) for x, y in cells]

    def nearby(self, start, count):
        """The cell that a search from `start` reaches after `count` others."""
        x, y = list(oracle.search(self.grid, (start[0], start[1] - self.top)))[count]
        return x, y + self.top


def made(width, height, seed):
    return Known(oracle.maze_grid(width, height, seed))


def far_down(width, height, seed, top, rows, **chances):
    """From a run-up, which a second and longer one must agree with."""
    size = (width + 3) // 4
    tries = []
    for run_up in (200, 300):
        packed = oracle.rows(width, height, seed, first=top - run_up, **chances)
        tries.append(b"".join(next(packed) for _ in range(run_up + rows))[run_up * size :])
    assert tries[0] == tries[1]
    grid = oracle.grid(width, tries[0])
    grid[-1] = [1] * len(grid[-1])
    return Known(grid, height, top)


def dot(cell, code):
    return {(2 * cell[1] + 1, 2 * cell[0] + 1): code}


def ends(start, finish):
    return dot(finish, FINISH) | dot(start, START)


def solution(cells):
    return dict.fromkeys(oracle.path_tiles(cells), PATH) | ends(cells[0], cells[-1])


def trail(cells, finish):
    line = dict.fromkeys(oracle.path_tiles(cells), TRAIL)
    return line | ends(cells[0], finish) | dot(cells[-1], TRAIL)


def arrows(cells):
    return [ARROWS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(cells)]
