"""Follows which cells are connected, from the walls alone, with a union-find over one row.

It shares no code and no idea with the generator: it does not assume that sets nest.
"""

from array import array
from typing import NamedTuple

from eller.compat import ptr32
from eller.core.rows import row_bytes

from ..jit import compiled
from ..model import Cell

_UNSEEN, _ENCLOSED = -1, -2
# The words of `job`. A tally is a count, then the column and the row of the first.
_DOORS, _LOOPS, _CUT_OFF = 0, 1, 4
_JOB_SIZE = 7


def _count(job: ptr32, tally: int, x: int, y: int) -> None:
    if not job[tally]:
        job[tally + 1] = x
        job[tally + 2] = y
    job[tally] += 1


def _follow(
    band: bytes,
    top: int,
    rows: int,
    width: int,
    last: int,
    job: ptr32,
    door_x: ptr32,
    door_set: ptr32,
    run_of: ptr32,
    parent: ptr32,
    met: ptr32,
) -> None:
    """Take in the rows from `top` on.

    A door is an opening down from the row above, and a run is cells joined side by side.
    `met` holds, for each set of the row above, the run that its latest door led to.
    """
    stride = (width + 3) >> 2
    doors = job[_DOORS]
    for row in range(rows):
        base = row * stride
        runs = band[base] & 1  # the first cell starts a run, even if the border is open
        for x in range(width):
            runs += 1 - ((band[base + (x >> 2)] >> 2 * (x & 3)) & 1)
            run_of[x] = runs - 1
        for run in range(runs):
            parent[run] = run

        for door in range(doors):
            here = run_of[door_x[door]]
            there = met[door_set[door]]
            met[door_set[door]] = here
            if there >= 0:
                while parent[here] != here:
                    parent[here] = parent[parent[here]]
                    here = parent[here]
                while parent[there] != there:
                    parent[there] = parent[parent[there]]
                    there = parent[there]
                if here == there:
                    _count(job, _LOOPS, door_x[door], top + row)
                parent[max(here, there)] = min(here, there)

        # Parents lie to the left, so one pass leads every run to its root.
        for run in range(runs):
            root = parent[parent[run]]
            parent[run] = root
            met[run] = _ENCLOSED if root == run else _UNSEEN
        doors = 0
        for x in range(width):
            door_x[doors] = x
            doors += (band[base + (x >> 2)] >> (2 * (x & 3) + 1)) & 1
        for door in range(doors):
            root = parent[run_of[door_x[door]]]
            door_set[door] = root
            met[root] = _UNSEEN

        if top + row == last:
            met[0] = _UNSEEN  # the region that the others are cut off from
        x = 0
        for run in range(runs):
            if met[run] == _ENCLOSED:
                while run_of[x] != run:
                    x += 1
                _count(job, _CUT_OFF, x, top + row)
    job[_DOORS] = doors


class Tally(NamedTuple):
    number: int
    first: Cell | None


class SetTracker:
    """Tracks which cells of the latest row are connected, from row `y` and its `state` on."""

    def __init__(self, width: int, effort: float, y: int = 0, state: bytes = b"") -> None:
        self.y = y
        self._width = width
        self._follow = compiled(_follow, effort)
        self._job = job = array("q", [0]) * _JOB_SIZE
        self._arrays = [array("i", [_UNSEEN]) * width for _ in range(5)]
        door_x, door_set = self._arrays[:2]
        enclosing: list[int] = []
        for x in range(width if any(state) else 0):
            mates = state[x >> 2] >> 2 * (x & 3) & 3
            if mates:
                label = enclosing.pop() if mates & 1 else x
                if mates & 2:
                    enclosing.append(label)
                door_x[job[_DOORS]], door_set[job[_DOORS]] = x, label
                job[_DOORS] += 1

    @property
    def loops(self) -> Tally:
        """Passages between cells that were connected already."""
        return self._tally(_LOOPS)

    @property
    def cut_off(self) -> Tally:
        """Regions that have ended, other than that of the last row's first cell."""
        return self._tally(_CUT_OFF)

    @property
    def regions(self) -> int:
        """Of the whole maze, once its last row is in."""
        return self.cut_off.number + 1

    def add(self, band: bytes, height: int | None) -> None:
        rows = len(band) // row_bytes(self._width)
        last = height - 1 if height else -1
        self._follow(band, self.y, rows, self._width, last, self._job, *self._arrays)
        self.y += rows

    def checkpoint(self) -> bytes:
        """Return the sets as the kernel keeps them, in two bits a column."""
        state = bytearray(row_bytes(self._width))
        door_x, door_set = self._arrays[:2]
        latest: dict[int, int] = {}
        for x, label in zip(door_x[: self._job[_DOORS]], door_set, strict=False):
            if label in latest:
                state[latest[label] >> 2] |= 2 << 2 * (latest[label] & 3)
                state[x >> 2] |= 1 << 2 * (x & 3)
            latest[label] = x
        return bytes(state)

    def _tally(self, at: int) -> Tally:
        number, x, y = self._job[at : at + 3]
        return Tally(number, (x, y) if number else None)
