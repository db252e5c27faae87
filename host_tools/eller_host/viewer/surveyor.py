"""Answers the page's questions about the whole maze, and remembers the answers."""

from base64 import b64encode

from ..analysis.distances import Distances, read_grid
from ..analysis.ends import require_inside
from ..analysis.solver import farthest_ends
from ..errors import EllerError
from ..model import Cell, Ends, Source
from ..progress import Reporter
from .scenes import Scene

MOST_CELLS = 10**10  # at four bits each
_MOST_STEPS = 50_000_000  # the page holds a byte for each

Answer = dict[str, object]


class Surveyor:
    """Solves a scene's maze, for one thread at a time. It takes no memory until asked."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._grid: memoryview | None = None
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
        require_inside(self._maze(), finish)
        moves = self._from(start, reporter).moves_to(finish, _MOST_STEPS, reporter)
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

    def _from(self, start: Cell, reporter: Reporter) -> Distances:
        require_inside(self._maze(), start)
        if not self._latest or self._latest.starts != [start]:
            self._latest = None  # so that two are never in memory together
            self._grid = self._grid or read_grid(self._maze(), reporter)
            self._latest = Distances(self._maze(), self._grid, [start], reporter)
        return self._latest
