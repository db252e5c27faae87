"""Facts and counts about a maze."""

from collections.abc import Callable
from typing import TypedDict

from ..errors import Damaged, Question, Unfinished
from ..model import Source
from ..progress import SILENT, Reporter
from .difficulty import MOST_CELLS, difficulty
from .sets import SetTracker


class Info(TypedDict):
    width: int
    height: int | None
    seed: int | None
    join: float | None
    drop: float | None
    state: str  # complete, unfinished or damaged
    problem: str | None
    rows: int  # the good ones, which the counts are of
    dead_ends: int
    junctions: int
    horizontal_share: float
    loops: int
    regions: int | None  # unknown until the last row
    difficulty: int | None  # only of a perfect maze of up to MOST_CELLS, with clear ends


def _own_difficulty(maze: Source, rows: bytearray) -> int | None:
    try:
        start, finish, _ = maze.own_ends()
    except Question:
        return None
    return difficulty(rows, maze.width, start, finish) if len(maze.imported.goals) <= 1 else None


def info(
    maze: Source, *, reporter: Reporter = SILENT, explain: Callable[[Exception], str] = str
) -> Info:
    """Return the size, recipe, state and statistics of `maze`.

    `reporter` hears of progress. `explain` words the error that ends a broken file.
    """
    if maze.endless:
        maze.require_whole()
    state, problem = "complete", None
    rows = dead_ends = junctions = horizontal = vertical = 0
    if maze.imported.cut:
        state, problem = "unfinished", f"not whole: {maze.imported.cut}"
    above, sets = bytes(maze.row_bytes), SetTracker(maze.width, maze.effort)
    kept = bytearray()
    try:
        for band in maze.metered("counting", reporter=reporter):
            sets.add(band, maze.height)
            if maze.cells <= MOST_CELLS:
                kept += band
            # Each integer has one bit for every cell of the band.
            cells = int.from_bytes(b"\x55" * len(band))
            bits = int.from_bytes(band, "little")
            west, south = bits & cells, bits >> 1 & cells
            east = west >> 2
            north = int.from_bytes(above + band[: -len(above)], "little") >> 1 & cells
            odd = west ^ east ^ north ^ south
            across, down = west & east, north & south
            dead_ends += (odd & ~(across | down)).bit_count()
            junctions += (across & (north | south) | down & (west | east)).bit_count()
            horizontal += west.bit_count()
            vertical += south.bit_count()
            rows += len(band) // len(above)
            above = band[-len(above) :]
    except (Damaged, Unfinished) as error:
        state, problem = type(error).__name__.lower(), explain(error)
    seed, join, drop = maze.recipe or (None, None, None)
    regions = sets.regions - maze.imported.solid_cells if rows == maze.height else None
    perfect = not problem and regions == 1 and not sets.loops.number
    return Info(
        width=maze.width,
        height=maze.height,
        seed=seed,
        join=join,
        drop=drop,
        state=state,
        problem=problem,
        rows=rows,
        dead_ends=dead_ends,
        junctions=junctions,
        horizontal_share=horizontal / (horizontal + vertical or 1),
        loops=sets.loops.number,
        regions=regions,
        difficulty=_own_difficulty(maze, kept) if perfect and kept else None,
    )
