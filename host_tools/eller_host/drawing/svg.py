"""SVG for screens, plotters and cutters: the walls as joined strokes, or as closed shapes."""

from collections.abc import Iterator
from typing import BinaryIO

from eller.draw.tiles import OPEN, PATH, START, WALL

from .format import Format
from .pen import pen_paths
from .strokes import CROSS_WIDTH, cross, marks, real_pitch, weights
from .view import View

_MOST_CELLS = 4e6
_MOST_OUTLINED = 250_000  # cells. It is all one path, and programs refuse much longer ones
_BYTES_PER_CELL = 7
_EAST = 0  # headings go clockwise from here


def _opening(view: View, wall: float, background: str) -> str:
    across, down = 2 * view.width + wall, 2 * view.height + wall
    size = f'width="{view.painter.pixels(view.width)}" height="{view.painter.pixels(view.height)}"'
    if pitch := real_pitch(view):
        size = f'width="{across * pitch / 2:.9g}mm" height="{down * pitch / 2:.9g}mm"'
    box = f"{-wall / 2:.4f} {-wall / 2:.4f} {across:.4f} {down:.4f}"
    style = "" if view.drawing.transparent else f' style="background-color:{background}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{box}"{style}>'


def _strokes(view: View, code: int, color: str, width: float) -> Iterator[str]:
    is_path = code == PATH
    name, cap, join = ("solution", "round", "round") if is_path else ("walls", "square", "miter")
    style = f'stroke="{color}" stroke-width="{width:.4g}" stroke-linecap="{cap}"'
    yield f'<g id="{name}" fill="none" {style} stroke-linejoin="{join}">'
    for steps in pen_paths(view.tile_blocks(solved=is_path), view.columns, is_path, view.effort):
        yield f'<path d="{steps}"/>'
    yield "</g>"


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


def _shapes(view: View, color: str, wall: float) -> Iterator[str]:
    shapes = (
        "M" + "L".join(f"{round(x, 4):.10g} {round(y, 4):.10g}" for x, y in corners) + "Z"
        for corners in outlines(view, wall)
    )
    yield f'<g id="walls" fill="{color}" stroke="none">'
    yield f'<path d="{"".join(shapes)}"/>'
    yield "</g>"


def _lines(view: View) -> Iterator[str]:
    colors = ["#" + color.hex() for color in view.drawing.palette()]
    wall, path, radius = weights(view)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield _opening(view, wall, colors[OPEN])
    yield f"<title>Maze {view.caption}</title>"
    if view.drawing.outline:
        yield from _shapes(view, colors[WALL], wall)
    else:
        yield from _strokes(view, WALL, colors[WALL], wall)
    if view.solution:
        yield from _strokes(view, PATH, colors[PATH], path)
    for x, y, code in () if view.drawing.outline else marks(view):  # A cutter would cut them.
        if code == START:
            yield f'<circle cx="{x}" cy="{y}" r="{radius:.4g}" fill="{colors[code]}"/>'
        else:
            bars = "".join("M{:.3f} {:.3f}L{:.3f} {:.3f}".format(*b) for b in cross(x, y, radius))
            style = f'stroke="{colors[code]}" stroke-width="{CROSS_WIDTH * radius:.4g}"'
            yield f'<path id="finish" d="{bars}" fill="none" {style}/>'
    yield "</svg>"


def write_svg(view: View, file: BinaryIO) -> None:
    file.writelines(f"{line}\n".encode() for line in _lines(view))


def _size_if_too_large(view: View) -> str | None:
    cells = view.width * view.height
    if view.drawing.outline and cells > _MOST_OUTLINED:
        return f"an outline of {cells:,} cells, and the most is {_MOST_OUTLINED:,}"
    return f"about {cells * _BYTES_PER_CELL / 1e6:,.0f} MB of SVG" if cells > _MOST_CELLS else None


SVG = Format(
    write_svg,
    _size_if_too_large,
    refuses_endless=True,
    options={"cell", "wall", "colors", "outline"},
    is_vector=True,
)
