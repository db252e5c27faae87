"""Facts and counts about a maze."""

from collections.abc import Callable
from typing import Any

from ..errors import Damaged, Question, Unfinished
from ..model import Source
from ..progress import SILENT, Reporter
from .difficulty import MOST_CELLS, difficulty
from .sets import SetTracker


def _own_difficulty(maze: Source, rows: bytearray) -> int | None:
    try:
        start, finish, _ = maze.own_ends()
    except Question:
        return None
    return difficulty(rows, maze.width, start, finish) if len(maze.imported.goals) <= 1 else None


def info(
    maze: Source, *, reporter: Reporter = SILENT, explain: Callable[[Exception], str] = str
) -> dict[str, Any]:
    """Return the size, recipe, state and statistics of `maze`, as docs/commands.md lists them.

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
    return {
        "width": maze.width,
        "height": maze.height,
        "seed": seed,
        "join": join,
        "drop": drop,
        "state": state,
        "problem": problem,
        "rows": rows,
        "dead_ends": dead_ends,
        "junctions": junctions,
        "horizontal_share": horizontal / (horizontal + vertical or 1),
        "loops": sets.loops.number,
        "regions": regions,
        "difficulty": _own_difficulty(maze, kept) if perfect and kept else None,
    }
