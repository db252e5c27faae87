"""How hard a perfect maze is, by the wrong turns on the way from its start to its finish.

Each wrong turn scores the binary digits of how many cells deep it leads: 1 for a nook of one
cell, 2 for two or three, 3 for four to seven. So many deep ones count for more than one vast one.
"""

from array import array

from eller.compat import ptr8, ptr32

from ..jit import compiled
from ..model import Cell

MOST_CELLS = 250_000  # it holds the whole maze, which `info` otherwise never does

_WEST, _SOUTH = 1, 2  # the doors of a cell
_CELL_OF_A_BYTE = [bytes(byte >> shift & 3 for byte in range(256)) for shift in (0, 2, 4, 6)]
_NOWHERE = -1
_ON_THE_WAY = 0  # in place of a depth, so a cell of the solution scores nothing


def _search(order: ptr32, onward: ptr32, doors: ptr8, pitch: int, finish: int) -> int:
    """List the cells in `order`, the nearest to `finish` first, and return how many there are.

    `onward` gets, for each cell, the next one towards the finish.
    """
    order[0], done, count = finish, 0, 1
    while done < count:
        cell = order[done]
        done += 1
        for is_open, other in (
            (doors[cell] & _WEST, cell - 1),
            (doors[cell] & _SOUTH, cell + pitch),
            (doors[cell + 1] & _WEST, cell + 1),
            (doors[cell - pitch] & _SOUTH, cell - pitch),
        ):
            if is_open and other != onward[cell]:
                onward[other], order[count] = cell, other
                count += 1
    return count


def _score(
    order: ptr32, onward: ptr32, depth: ptr32, doors: ptr8, pitch: int, start: int, finish: int
) -> int:
    count = _search(order, onward, doors, pitch, finish)
    cell = start
    while cell not in (finish, _NOWHERE):
        depth[cell] = _ON_THE_WAY
        cell = onward[cell]

    score = 0
    for index in range(count - 1, 0, -1):
        deep, fork = depth[order[index]], onward[order[index]]
        if depth[fork] != _ON_THE_WAY:
            depth[fork] = max(depth[fork], deep + 1)
        else:
            while deep:  # Count its binary digits.
                score += 1
                deep >>= 1
    return score


def difficulty(
    rows: bytes | bytearray, width: int, start: Cell, finish: Cell, effort: float = 0
) -> int:
    """Return the score from `start` to `finish` in the packed `rows` of a perfect maze.

    `effort` is the cells of all the mazes that are being scored, for `jit.compiled`.
    """
    pitch = (width + 3) // 4 * 4
    # A byte for each cell, with a blank row above and below.
    doors = bytearray(4 * len(rows) + 2 * pitch)
    for place, table in enumerate(_CELL_OF_A_BYTE):
        doors[pitch + place : -pitch : 4] = rows.translate(table)
    ends = ((y + 1) * pitch + x for x, y in (start, finish))
    order, onward, depth = (array("i", [value]) * len(doors) for value in (0, _NOWHERE, 1))
    return compiled(_score, effort)(order, onward, depth, doors, pitch, *ends)
