"""SVG for screens, plotters and cutters: the walls as joined strokes, or as closed shapes."""

from collections.abc import Iterator
from typing import BinaryIO

from eller.draw.tiles import OPEN, PATH, START, WALL

from . import outline
from .format import Format
from .pen import pen_paths
from .strokes import CROSS_WIDTH, cross, marks, real_pitch, weights
from .view import View

_MOST_CELLS = 4e6
_BYTES_PER_CELL = 7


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


def _shapes(view: View, color: str, wall: float) -> Iterator[str]:
    shapes = (
        "M" + "L".join(f"{round(x, 4):.10g} {round(y, 4):.10g}" for x, y in corners) + "Z"
        for corners in outline.outlines(view, wall)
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
    if view.drawing.outline and cells > outline.MOST_CELLS:
        return f"an outline of {cells:,} cells, and the most is {outline.MOST_CELLS:,}"
    return f"about {cells * _BYTES_PER_CELL / 1e6:,.0f} MB of SVG" if cells > _MOST_CELLS else None


SVG = Format(
    write_svg,
    _size_if_too_large,
    refuses_endless=True,
    options={"cell", "wall", "colors", "outline"},
    is_vector=True,
)
