"""Continues, closes or repairs an .eller file."""

import os
from collections.abc import Callable

from eller.braid import REACH
from eller.core.rows import MAX_HEIGHT

from ..errors import Damaged, EllerError, Unfinished
from ..files import PathLike, require_disk_space, sole_writer
from ..model import Source
from ..progress import SILENT, Reporter
from ..sources.braided import Braided, braided
from ..sources.generated import Generated
from ..sources.producer import Cursor, Producer
from .reader import MazeFile
from .writer import Writer


def _last_good_rows(stored: MazeFile, stop: int) -> tuple[int, bytes, list[bytes]]:
    """Return the row and state of the last good checkpoint up to `stop`, and the later blocks."""
    layout = stored.layout
    group, state = stop // layout.group_rows, bytes(layout.row_bytes)
    while group:
        if block := stored.block(group * layout.group_blocks - 1):
            state = block[1]
            break
        group -= 1
    blocks = []
    for y in range(group * layout.group_rows, stop, layout.block_rows):
        block = stored.block(y // layout.block_rows)
        if not block:
            break
        blocks.append(block[0][: (stop - y) * layout.row_bytes])
    return group * layout.group_rows, state, blocks


def _replay(
    stored: MazeFile, maze: Generated | Braided[Generated], stop: int
) -> tuple[Cursor, bytes]:
    """Return a cursor after the last good row before `stop`, and its block's rows so far."""
    y, state, blocks = _last_good_rows(stored, stop)
    try:
        cursor = maze.cursor(y, state)
    except ValueError as error:
        raise Damaged(f"{stored.name} is damaged at row {y:,}: {error}") from None
    for rows in blocks:
        made = b""
        while len(made) < len(rows):
            made += cursor.read((len(rows) - len(made)) // stored.row_bytes)
        if made != rows:
            raise Damaged(f"{stored.name} is damaged: rows after {y:,} are not those of its seed")
    return cursor, blocks[-1] if cursor.y % stored.layout.block_rows else b""


def resume(
    path: PathLike,
    make: Callable[[int, int | None, int, float, float], Producer] = Generated,
    finish: bool = False,
    repair: bool = False,
    *,
    reporter: Reporter = SILENT,
) -> Source:
    """Continue the unfinished .eller file at `path`, and return its maze as a closed source.

    `make` gives the missing rows, and is called with the width, height, seed, join and drop.
    `finish` closes the maze where it stands. `repair` reads the whole file, and continues from any
    damage. `reporter` hears of progress.
    """
    with sole_writer(path) as file:
        stored = MazeFile(file, os.fspath(path))
        good = stored.rows
        if stored.complete or repair:
            good = 0
            try:
                for band in stored.metered("checking", reporter=reporter):
                    good += len(band) // stored.row_bytes
                return stored
            except (Damaged, Unfinished):
                if not repair:
                    raise
        if stored.recipe is None:
            origin = "eller 1 kept none for a braid" if stored.braid else "eller did not make it"
            raise EllerError(f"{path} holds no seed to continue from, as {origin}")

        height = stored.height
        if finish:
            # A braid's rows depend on those just below them, so those must not change.
            rows = stored.rows + (REACH if stored.braid else 0)
            height, make = min(rows + 1, height or MAX_HEIGHT), Generated
        require_disk_space(path, stored.layout.size(height or 0))
        # The last row is always made again: there is then at least one row to write.
        stop = min(good, (height or MAX_HEIGHT) - 1)
        arguments = (stored.width, height, *stored.recipe)
        replayed, pending = _replay(stored, braided(Generated(*arguments), stored.braid), stop)
        with braided(make(*arguments), stored.braid) as maze:
            cursor = maze.cursor(replayed.y, replayed.checkpoint())
            Writer(file, stored.layout, cursor.y, pending).write_all(cursor, reporter)
        return maze
