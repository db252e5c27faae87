"""A maze in the terms that the page takes, served or in one file. page/types.js describes them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..analysis.solver import solve
from ..errors import EllerError, Question
from ..model import NOT_IMPORTED, Ends, Source


class State(NamedTuple):
    """What may change while the page is open. `rows` is how many there are to look at.

    `version` changes when the maze's file does, as after a repair.
    `lost` has the first row and the stop of each damaged run, once `checking` is over.
    """

    about: str
    height: int | None
    rows: int
    growing: bool = False
    problem: str = ""
    whole: bool = True  # as far as is known
    version: str = ""
    checking: bool = False
    lost: tuple[tuple[int, int], ...] = ()


class _Floors(Source):
    """A tile map's packed rows with, in place of a tile's doors, a 1 if it is open."""

    def __init__(self, maze: Source) -> None:
        super().__init__(maze.width, maze.height, None)
        self._maze = maze

    def bands(self, first: int = 0, stop: int | None = None) -> Iterator[bytes]:
        first, end = self.span(first, stop)
        assert end is not None
        for y in range(first, end, self.band_rows):
            solid = self._maze.solid(y, min(y + self.band_rows, end))
            bits = np.zeros((len(solid), 2 * self.width), bool)
            bits[:, ::2] = ~solid
            yield np.packbits(bits, 1, "little").tobytes()


def rows_to_show(maze: Source) -> Source:
    return _Floors(maze) if maze.imported.tile_map else maze


def _marked_ends(maze: Source) -> Ends:
    try:
        if len(maze.imported.goals) > 1:
            nearest = solve(maze, imperfect=True)
            return Ends(nearest.start, nearest.finish)
        return maze.own_ends()
    except Question as unclear:
        return Ends(**unclear.arguments)  # the likeliest
    except EllerError:
        return maze.corners()


def own_features(maze: Source) -> dict[str, object]:
    """Return the ends and the gaps that `maze` has of its own, if it has any."""
    if maze.imported is NOT_IMPORTED:
        return {}
    return {"suggested": _marked_ends(maze)._asdict(), "gaps": maze.imported.gaps}
