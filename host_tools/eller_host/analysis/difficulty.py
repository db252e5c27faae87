"""How hard a perfect maze is, by the wrong turns on the way from its start to its finish.

Each wrong turn scores the binary digits of how many cells deep it leads: 1 for a nook of one
cell, 2 for two or three, 3 for four to seven. So many deep ones count for more than one vast one.
"""

from array import array

from ..model import Cell

MOST_CELLS = 250_000  # it holds the whole maze, which `info` otherwise never does


def difficulty(rows: bytes | bytearray, width: int, start: Cell, finish: Cell) -> int:
    """Return the score from `start` to `finish` in the packed `rows` of a perfect maze."""
    pitch = (width + 3) // 4 * 4  # cell x, y is number y * pitch + x
    doors = bytes(byte >> shift & 3 for byte in rows for shift in (0, 2, 4, 6)) + bytes(pitch)
    first, last = (y * pitch + x for x, y in (start, finish))

    onward = array("i", [-1]) * len(doors)  # from each cell, the next one towards the finish
    nearest_first = array("i", [last])
    for cell in nearest_first:
        for is_open, other in (
            (doors[cell] & 1, cell - 1),
            (doors[cell] & 2, cell + pitch),
            (doors[cell + 1] & 1, cell + 1),
            (doors[cell - pitch] & 2, cell - pitch),  # above the top is the blank row at the end
        ):
            if is_open and other != onward[cell]:
                onward[other] = cell
                nearest_first.append(other)

    way, cell = set(), first
    while cell not in (last, -1):
        way.add(cell)
        cell = onward[cell]

    score, depth = 0, array("i", [1]) * len(doors)
    for cell in reversed(nearest_first[1:]):
        fork = onward[cell]
        if fork in way and cell not in way:
            score += depth[cell].bit_length()
        if depth[fork] <= depth[cell]:
            depth[fork] = depth[cell] + 1
    return score
