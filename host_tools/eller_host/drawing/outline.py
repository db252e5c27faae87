"""The edges of the walls as closed shapes, for a cutter."""

from collections.abc import Iterator

from eller.draw.tiles import WALL

from .view import View

MOST_CELLS = 250_000  # it is all one path, and programs refuse much longer ones

_EAST = 0  # headings go clockwise from here


def outlines(view: View, wall: float) -> Iterator[list[tuple[float, float]]]:
    """Yield each shape's corners in tiles, for walls `wall` wide. A hole runs the other way."""
    # A rim of open tiles goes all round. A corner has the number of the tile south-east of it.
    pitch = view.columns + 2
    lines = (b"\0" + bytes(line) + b"\0" for line in view.tile_lines(solved=False))
    tiles = bytes(pitch) + b"".join(lines) + bytes(pitch)
    steps = (1, pitch, -1, -pitch)
    on_the_right = (0, -1, -pitch - 1, -pitch)  # of a step from a corner, for each heading
    traced = bytearray(len(tiles))  # whether a tile's north edge is

    def place(index: int) -> float:
        return index - 1 - wall / 2 if index % 2 else index - 2 + wall / 2

    for first in range(pitch, len(tiles)):
        if tiles[first] != WALL or tiles[first - pitch] == WALL or traced[first]:
            continue
        corners: list[tuple[float, float]] = []
        at, heading = first, _EAST
        while not (corners and at == first and heading == _EAST):  # with the wall on its right
            traced[at] |= heading == _EAST
            at += steps[heading]
            if tiles[at + on_the_right[heading]] != WALL:
                heading = (heading + 1) % 4
            elif tiles[at + on_the_right[heading - 1]] == WALL:
                heading = (heading - 1) % 4
            else:
                continue
            corners.append((place(at % pitch), place(at // pitch)))
        yield corners
