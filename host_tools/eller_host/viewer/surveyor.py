"""Answers the page's questions about the whole maze, and remembers the answers."""

from base64 import b64encode
from contextlib import suppress

import numpy as np

from eller.compat import ptr8

from ..analysis.distances import EAST, NORTH, SOUTH, WEST, Distances, read_grid, too_many_steps
from ..analysis.ends import require_inside
from ..analysis.solver import Solution, farthest_ends, solve
from ..errors import EllerError, NotPerfect
from ..model import Cell, Ends, Source
from ..progress import Reporter
from .scenes import Scene

MOST_CELLS = 10**10  # at four bits each
_MOST_STEPS = 50_000_000  # the page holds a byte for each

Answer = dict[str, object]


def _moves(solution: Solution) -> bytes:
    """Return WEST, SOUTH, EAST or NORTH for each step."""
    if solution.length - 1 > _MOST_STEPS:
        raise too_many_steps(_MOST_STEPS)
    moves, before = [], np.empty(0, np.int64)
    for part in solution.parts():
        steps = np.diff(part, prepend=before)  # One cell across is 2, and a row is at least 8.
        ways = np.select([steps == -2, steps == 2, steps > 0], [WEST, EAST, SOUTH], NORTH)
        moves.append(ways.astype(np.uint8).tobytes())
        before = np.array(part[-1:])
    return b"".join(moves)


class Surveyor:
    """Solves a scene's maze, for one thread at a time. It takes no memory until asked."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._grid: ptr8 | None = None
        self._latest: Distances | None = None
        self._farthest: Ends | None = None

    def distances(self, start: Cell, reporter: Reporter) -> Answer:
        found = self._from(start, reporter)
        levels = found.levels()
        return {
            "longest": found.longest,
            "block": found.block,
            "columns": levels.shape[1],
            "levels": b64encode(levels.astype("<u2").tobytes()).decode(),
        }

    def solution(self, start: Cell, finish: Cell, reporter: Reporter) -> Answer:
        require_inside(self._maze(), start, finish)
        moves = None
        if not self._has_distances_from(start):  # Those would give the path at once.
            with suppress(NotPerfect):
                moves = _moves(solve(self._maze(), start, finish, reporter=reporter))
        if moves is None:
            moves = bytes(self._from(start, reporter).moves_to(finish, _MOST_STEPS, reporter))
        return {"moves": b64encode(moves).decode()}

    def farthest(self, reporter: Reporter) -> Answer:
        if not self._farthest:
            self._grid = self._latest = None  # it reads the rows for itself, and the start moves
            self._farthest = farthest_ends(self._maze(), reporter)
        return self._farthest._asdict()

    def _maze(self) -> Source:
        maze = self._scene.whole()
        if maze.cells > MOST_CELLS:
            raise EllerError(f"this maze is too big to solve: the most is {MOST_CELLS:,} cells")
        return maze

    def _has_distances_from(self, start: Cell) -> bool:
        return self._latest is not None and self._latest.starts == [start]

    def _from(self, start: Cell, reporter: Reporter) -> Distances:
        require_inside(self._maze(), start)
        if not (self._latest and self._has_distances_from(start)):
            self._latest = None  # so that two are never in memory together
            self._grid = self._grid or read_grid(self._maze(), reporter)
            self._latest = Distances(self._maze(), self._grid, [start], reporter)
        return self._latest
