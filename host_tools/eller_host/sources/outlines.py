"""Decides one wall of a maze, by following the outline of the sets beside it.

Two walkers set out from the wall, each with one hand on the outline, and cross only the bonds that
were drawn before the wall's turn. The first to come back, or to find a better way down, decides.
They need no memory of where they have been. docs/algorithm.md says why this works.
"""

from array import array

from eller.compat import ptr32
from eller.core.rows import MAX_HEIGHT

from ..jit import compiled
from ..progress import Meter
from .dice import one_byte, row_keys
from .producer import Producer

_STEPS_AT_ONCE = 1 << 16  # between looks at the reporter, which may stop the work. It is even
_KEPT_ROWS = 1 << 10  # whose keys are kept, as making them costs several steps

_WEST, _SOUTH, _EAST, _NORTH = range(4)
_LEFT_TURN, _RIGHT_TURN = 1, -1

# The array `walk` holds two walkers and then the answer. A walker is its x and y, the side of
# that cell that it tries next, and the way that it turns when a side is closed.
_WALKER = 4
_ANSWER = 2 * _WALKER
_CLOSED, _OPEN, _UNDECIDED = range(3)


def _follow(
    walk: ptr32, kept: ptr32, seed: int, join: int, drop: int, width: int,
    wall_y: int, wall_bit: int, wall_join: int,
) -> int:  # fmt: skip
    """Move the walkers in turn, and return the steps taken. `wall_join` is for the wall's row."""
    is_floor = wall_bit & 1
    own_byte = one_byte(row_keys(seed, wall_y), wall_bit)
    for step in range(_STEPS_AT_ONCE):
        at = _WALKER * (step & 1)
        x, y, side, turn = walk[at], walk[at + 1], walk[at + 2] & 3, walk[at + 3]
        across, down = (side == _EAST) - (side == _WEST), (side == _SOUTH) - (side == _NORTH)
        row, bit = y - (side == _NORTH), 2 * x + 1 + across

        slot = 2 * (row & _KEPT_ROWS - 1)
        if kept[slot] != row:
            kept[slot], kept[slot + 1] = row, row_keys(seed, max(row, 0))
        byte = one_byte(kept[slot + 1], bit)

        if row < 0 or bit == 0 or bit == 2 * width:
            drawn = 0
        elif row < wall_y:
            drawn = int(byte < join + (drop - join) * (bit & 1))
        elif bit == wall_bit:
            # A walker that comes to a west wall from its other side has found a loop.
            walk[_ANSWER] = _OPEN if is_floor or side == (_WEST if at else _EAST) else _CLOSED
            return step + 1
        elif side != _SOUTH:
            drawn = int(byte < wall_join and (is_floor == 1 or bit < wall_bit))
        elif is_floor and (byte < own_byte or (byte == own_byte and bit < wall_bit)):
            walk[_ANSWER] = _CLOSED
            return step + 1
        else:
            drawn = 0
        walk[at], walk[at + 1] = x + drawn * across, y + drawn * down
        walk[at + 2] = side + 2 * drawn + turn
    return _STEPS_AT_ONCE


class Outlines:
    """Decides walls of `maze` in up to `most_steps` steps in all.

    `effort` is the work that the caller has done already, for `jit.compiled`.
    """

    def __init__(self, maze: Producer, most_steps: int, effort: float, meter: Meter) -> None:
        self.steps = 0
        self._maze, self._most_steps, self._effort, self._meter = maze, most_steps, effort, meter
        self._kept = array("q", [-1]) * (2 * _KEPT_ROWS)  # a row's number, and then its keys

    def is_open(self, y: int, bit: int) -> bool | None:
        """Return a bit of packed row `y`, or None if the steps run out.

        It must be one that the sets decide: a west bond that is drawn, or a south one that is not.
        """
        maze, x = self._maze, bit // 2
        if bit % 2:
            starts = ((x, _SOUTH, _LEFT_TURN), (x, _SOUTH, _RIGHT_TURN))
        else:
            starts = ((x - 1, _EAST, _LEFT_TURN), (x, _WEST, _LEFT_TURN))
        walk = array("q")
        for column, side, turn in starts:
            walk.extend((column, y, side + turn, turn))
        walk.append(_UNDECIDED)

        seed, join, drop = maze.recipe.numbers()
        wall_join = 256 if y == (maze.height or MAX_HEIGHT) - 1 else join
        while walk[_ANSWER] == _UNDECIDED:
            if self.steps >= self._most_steps:
                return None
            follow = compiled(_follow, self._effort + self.steps)
            self.steps += follow(walk, self._kept, seed, join, drop, maze.width, y, bit, wall_join)
            self._meter.add(0)
        return walk[_ANSWER] == _OPEN
