"""Proves a maze perfect from its walls alone, with a union-find over one row.

It shares no code and no idea with the generator: it does not assume that sets nest.
"""

from array import array

from eller.compat import ptr32

from .errors import NotPerfect
from .jit import compiled
from .source import Source

_LOOP, _CUT_OFF, _BORDER = 1, 2, 3
_FAULTS = {
    _LOOP: "a loop closes at cell {},{}",
    _CUT_OFF: "the region around cell {},{} is cut off",
    _BORDER: "the border is open at cell {},{}",
}
_UNSEEN, _SHUT_IN = -1, -2
_DOORS, _X, _ROW = range(3)


def _follow(
    band: bytes,
    rows: int,
    width: int,
    last: int,
    job: ptr32,
    door_x: ptr32,
    door_set: ptr32,
    run_of: ptr32,
    parent: ptr32,
    met: ptr32,
) -> int:
    """Take in some rows. Returns 0, or the kind of the first fault, whose place is left in `job`.

    A door is an opening down from the row above, and a run is cells joined side by side.
    `met` holds, for each set of the row above, the run that its latest door led to.
    """
    stride = (width + 3) >> 2
    doors = job[_DOORS]
    for row in range(rows):
        job[_ROW] = row
        base = row * stride
        if band[base] & 1:
            job[_X] = 0
            return _BORDER
        if band[base + stride - 1] >> (2 * ((width - 1) & 3) + 2):
            job[_X] = width - 1
            return _BORDER
        runs = 0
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
                    job[_X] = door_x[door]
                    return _LOOP
                parent[max(here, there)] = min(here, there)

        # Parents lie to the left, so one pass leads every run to its root.
        for run in range(runs):
            root = parent[parent[run]]
            parent[run] = root
            met[run] = _SHUT_IN if root == run else _UNSEEN
        doors = 0
        for x in range(width):
            door_x[doors] = x
            doors += (band[base + (x >> 2)] >> (2 * (x & 3) + 1)) & 1
        for door in range(doors):
            root = parent[run_of[door_x[door]]]
            door_set[door] = root
            met[root] = _UNSEEN

        if row == last:
            if doors:
                job[_X] = door_x[0]
                return _BORDER
            met[0] = _UNSEEN  # the one set that may end here
        for run in range(runs):
            if met[run] == _SHUT_IN:
                x = 0
                while run_of[x] != run:
                    x += 1
                job[_X] = x
                return _CUT_OFF
    job[_DOORS] = doors
    return 0


class Frontier:
    """Which cells of the latest row are connected, from row `y` of `maze` on."""

    def __init__(self, maze: Source, y: int = 0, state: bytes = b"") -> None:
        self._maze = maze
        self._y = y
        self._job = job = array("i", [0, 0, 0])
        self._arrays = [array("i", [_UNSEEN]) * maze.width for _ in range(5)]
        door_x, door_set = self._arrays[:2]
        enclosing: list[int] = []
        for x in range(maze.width if any(state) else 0):
            mates = state[x >> 2] >> 2 * (x & 3) & 3
            if mates:
                label = enclosing.pop() if mates & 1 else x
                if mates & 2:
                    enclosing.append(label)
                door_x[job[_DOORS]], door_set[job[_DOORS]] = x, label
                job[_DOORS] += 1

    def add(self, band: bytes) -> None:
        maze = self._maze
        last = maze.height - 1 - self._y if maze.height else -1
        follow = compiled(_follow, maze.cells)
        rows = len(band) // maze.row_bytes
        if fault := follow(band, rows, maze.width, last, self._job, *self._arrays):
            place = (self._job[_X], self._y + self._job[_ROW])
            raise NotPerfect("not perfect: " + _FAULTS[fault].format(*place))
        self._y += rows

    def checkpoint(self) -> bytes:
        """The same knowledge in the kernel's two bits a column."""
        state = bytearray(self._maze.row_bytes)
        door_x, door_set = self._arrays[:2]
        latest: dict[int, int] = {}
        for x, label in zip(door_x[: self._job[_DOORS]], door_set, strict=False):
            if label in latest:
                state[latest[label] >> 2] |= 2 << 2 * (latest[label] & 3)
                state[x >> 2] |= 1 << 2 * (x & 3)
            latest[label] = x
        return bytes(state)


def verify(maze: Source) -> None:
    """Raise a BadMaze unless there is exactly one path between any two cells."""
    maze.require_whole()
    frontier = Frontier(maze)
    for band in maze.metered("verifying"):
        frontier.add(band)
