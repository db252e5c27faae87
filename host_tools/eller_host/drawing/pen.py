"""Joins tiles into strokes that turn corners, in an order that keeps a plotter's pen down.

The pen draws until it is stuck, and then goes to the nearest place where a stroke must end.
"""

from array import array
from collections.abc import Iterable, Iterator

from eller.compat import ptr8, ptr32
from eller.draw.tiles import FINISH, PATH, WALL

from ..jit import compiled

# A node's links that are still to be drawn.
_EAST, _SOUTH, _WEST, _NORTH = 1, 2, 4, 8
_ODD = 0x6996  # bit n is set if n has an odd number of bits

_MOVE, _AND, _ACROSS, _DOWN = b"M HV"
_X, _Y, _LINKS_LEFT = range(3)  # the words of `pen`
_TILES_AT_ONCE = 1 << 18
_NUMBERS_PER_PATH = 4000
_COST = 3  # of a tile in these loops, against one in others


def _link(
    links: ptr8, tiles: ptr8, columns: int, lines: int, step: int, least: int, most: int, top: int
) -> int:
    """Find the links between every `step`th tile, and count them.

    Below the `top` of the picture, the first line has been drawn with the band before.
    """
    width, count = (columns - 1) // step + 1, 0
    for row in range((lines - 1) // step + 1):
        for column in range(width):
            x, y = column * step, row * step
            at, node = y * columns + x, row * width + column
            if least <= tiles[at] <= most:
                if x + 1 < columns and (y or not top) and least <= tiles[at + 1] <= most:
                    links[node] |= _EAST
                    links[node + 1] |= _WEST
                    count += 1
                if y + 1 < lines and least <= tiles[at + columns] <= most:
                    links[node] |= _SOUTH
                    links[node + width] |= _NORTH
                    count += 1
    return count


def _nearest(links: ptr8, width: int, height: int, x: int, y: int, wanted: int) -> int:
    """Return the nearest node whose links are a bit of `wanted`, or -1 if there is none."""
    found, least, reach = -1, 0, 0
    while reach < max(width, height) and (found < 0 or reach * reach < least):
        # Only the square's sides that are in the picture, or a thin one would cost its square.
        row, last_row, row_stride = y - reach, y + reach, 2 * reach
        if x - reach >= 0 or x + reach < width:
            row, last_row, row_stride = max(0, row), min(height - 1, last_row), 1
        while row <= last_row:  # a range with a stride could raise, and so would need numba
            column, stop, stride = x - reach, x + reach + 1, 2 * reach
            if abs(row - y) == reach:
                column, stop, stride = max(0, column), min(width, stop), 1
            while column < stop and 0 <= row < height:
                if 0 <= column < width and wanted >> links[row * width + column] & 1:
                    distance = (row - y) * (row - y) + (column - x) * (column - x)
                    if found < 0 or distance < least:
                        found, least = row * width + column, distance
                column += stride
            row += row_stride
        reach += 1
    return found


def _draw(out: ptr32, pen: ptr32, links: ptr8, width: int, height: int, step: int, top: int) -> int:
    """Put some strokes in `out`, as a letter and a number in turn. Return how many it put."""
    x, y, size, wanted = pen[_X], pen[_Y], 0, _ODD
    while pen[_LINKS_LEFT] and size < _NUMBERS_PER_PATH:
        node = _nearest(links, width, height, x, y, wanted)
        if node < 0:
            wanted = ~1  # only closed rings are left, which can begin anywhere
            continue
        x, y = node % width, node // width
        out[size], out[size + 1] = _MOVE, x * step
        out[size + 2], out[size + 3] = _AND, top + y * step
        size += 4
        while links[node]:
            way = links[node] & -links[node]
            back = (way << 2 | way >> 2) & 15
            dx = (way == _EAST) - (way == _WEST)
            dy = (way == _SOUTH) - (way == _NORTH)
            while links[node] & way:
                links[node] ^= way
                x, y, node = x + dx, y + dy, node + dy * width + dx
                links[node] ^= back
                pen[_LINKS_LEFT] -= 1
            out[size] = _ACROSS if dx else _DOWN
            out[size + 1] = x * step if dx else top + y * step
            size += 2
    pen[_X], pen[_Y] = x, y
    return size


def _bands(blocks: Iterable[ptr8], columns: int) -> Iterator[bytearray]:
    """Yield bands of whole rows. Each begins with the line that ended the one before."""
    size = 2 * columns * max(1, _TILES_AT_ONCE // (2 * columns))
    held = bytearray()
    for block in blocks:
        held += block
        while len(held) >= size + columns:
            yield held[: size + columns]
            del held[:size]
    if len(held) > columns:
        yield held


def pen_paths(blocks: Iterable[ptr8], columns: int, path: bool, effort: float) -> Iterator[str]:
    """Yield the walls, or the `path`, as pieces of SVG path data, holding one band at a time."""
    link, draw = compiled(_link, _COST * effort), compiled(_draw, _COST * effort)
    # Walls turn only at posts, but a path may end half way between two cells.
    step, least, most = (1, PATH, FINISH) if path else (2, WALL, WALL)
    width, top, pen = (columns - 1) // step + 1, 0, array("q", [0, 0, 0])
    for tiles in _bands(blocks, columns):
        lines = len(tiles) // columns
        height = (lines - 1) // step + 1
        links = bytearray(width * height)
        pen[_Y], pen[_LINKS_LEFT] = 0, link(links, tiles, columns, lines, step, least, most, top)
        out = array("i", [0]) * (_NUMBERS_PER_PATH + 2 * pen[_LINKS_LEFT] + 4)
        while size := draw(out, pen, links, width, height, step, top):
            yield "%c%d" * (size // 2) % tuple(out[:size])
        top += lines - 1
