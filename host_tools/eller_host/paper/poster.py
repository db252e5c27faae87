"""A maze on several sheets, with a map of them on the first page."""

from collections.abc import Iterator
from itertools import product
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray

from ..drawing.lengths import MARGIN
from ..drawing.strokes import Line, Stroke, strokes
from ..drawing.view import View
from .pages import BOLD, Pages
from .sheets import FINEST_PITCH, OVERLAP, Sheets, printed_size

_MARK_NEAR, _MARK_FAR = 1, 5  # a trim mark's ends, out from what a sheet shows
_LINE = 5  # from one line of the map's notes to the next
_HEADING, _NOTES = 14, 10  # points
_SPARE_TILES = 2  # drawn beyond a sheet's edges, so that no stroke ends in sight
_HALF_A_DIGIT = 0.125  # its height in millimetres, for each point of its size
_PALE = 0.25  # the opacity of the maze under the map


def _seams(count: int, step: float) -> list[float]:
    """Return where sheets meet, in the middle of their overlap, and the two outer edges."""
    inner = (number * step + OVERLAP / 2 for number in range(1, count))
    return [0, *inner, count * step + OVERLAP]


def _draw_map(pages: Pages, view: View, sheets: Sheets) -> None:
    width, height = printed_size(view, sheets.pitch)
    room, middle = sheets.window[0], pages.width / 2
    notes = [
        f"{sheets.total} sheets, {sheets.columns} across and {sheets.rows} down. "
        f"The maze is {width:,.0f} by {height:,.0f} mm. Print at actual size.",
        "Cut each sheet along the marks near its left and top edges,",
        "and lay those edges on the marks of the sheets before it.",
    ]
    pages.text("Map of the sheets", middle, MARGIN + _LINE, _HEADING, room, BOLD)
    for number, note in enumerate(notes):
        pages.text(note, middle, MARGIN + (number + 2.5) * _LINE, _NOTES, room)

    top = MARGIN + (len(notes) + 2.5) * _LINE
    scale = min(room / sheets.whole[0], (pages.height - MARGIN - top) / sheets.whole[1])
    left = middle - scale * sheets.whole[0] / 2
    xs = [left + scale * x for x in _seams(sheets.columns, sheets.step[0])]
    ys = [top + scale * y for y in _seams(sheets.rows, sheets.step[1])]
    pages.canvas.saveState()
    pages.canvas.setFillAlpha(_PALE)
    pages.canvas.setStrokeAlpha(_PALE)
    if scale * sheets.pitch < FINEST_PITCH:
        with pages.placed(middle, (ys[0] + ys[-1]) / 2, scale):
            pages.canvas.rect(-width / 2, -height / 2, width, height, stroke=0, fill=1)
    else:
        walls = strokes(view.tile_blocks(solved=False), False, view.effort)
        pages.maze_part(view, middle, (ys[0] + ys[-1]) / 2, sheets.pitch, walls, (), scale)
    pages.canvas.restoreState()
    pages.hairlines([(x, ys[0], x, ys[-1]) for x in xs] + [(xs[0], y, xs[-1], y) for y in ys])
    room = scale * min(sheets.step)
    points = min(_HEADING, room)
    for number, (row, column) in enumerate(product(range(sheets.rows), range(sheets.columns)), 1):
        x, y = (xs[column] + xs[column + 1]) / 2, (ys[row] + ys[row + 1]) / 2
        pages.text(str(number), x, y + points * _HALF_A_DIGIT, points, room, BOLD)
    pages.end_page(f"Maze {view.caption}")


def _trim_marks(sheets: Sheets, column: int, row: int) -> Iterator[Line]:
    """Yield the marks in a sheet's margins, at both ends of each seam that it has."""

    def marks(place: int, count: int, along: float, across: float) -> Iterator[Line]:
        seams = [MARGIN + OVERLAP / 2] if place else []
        seams += [along - MARGIN - OVERLAP / 2] if place + 1 < count else []
        for seam in seams:
            yield seam, MARGIN - _MARK_FAR, seam, MARGIN - _MARK_NEAR
            yield seam, across - MARGIN + _MARK_NEAR, seam, across - MARGIN + _MARK_FAR

    width, height = sheets.paper
    yield from marks(column, sheets.columns, width, height)
    yield from ((x, y, x2, y2) for y, x, y2, x2 in marks(row, sheets.rows, height, width))


def _in_sight(middle: float, side: float, cells: int, pitch: float) -> slice:
    """Return the tiles that show along a `side` of a sheet, with the maze's centre at `middle`."""
    first, last = (cells + 2 * (edge - middle) / pitch for edge in (MARGIN, side - MARGIN))
    return slice(max(0, floor(first) - _SPARE_TILES), max(0, ceil(last) + 1 + _SPARE_TILES))


def _strokes_in(
    view: View, tiles: NDArray[np.uint8], across: slice, down: slice, path: bool
) -> Iterator[Stroke]:
    part = tiles[down, across]
    blocks = [bytearray(lines.tobytes()) for lines in (part[:1], part[1:]) if lines.size]
    for x, y, x2, y2 in strokes(blocks, path, view.effort) if blocks else ():
        yield x + across.start, y + down.start, x2 + across.start, y2 + down.start


def _draw_sheets(pages: Pages, view: View, sheets: Sheets, solved: bool) -> None:
    tiles = np.frombuffer(b"".join(view.tile_blocks(solved)), np.uint8).reshape(-1, view.columns)
    for number, (row, column) in enumerate(product(range(sheets.rows), range(sheets.columns)), 1):
        x = MARGIN + sheets.whole[0] / 2 - column * sheets.step[0]
        y = MARGIN + sheets.whole[1] / 2 - row * sheets.step[1]
        across = _in_sight(x, pages.width, view.width, sheets.pitch)
        down = _in_sight(y, pages.height, view.height, sheets.pitch)
        walls = _strokes_in(view, tiles, across, down, path=False)
        path = _strokes_in(view, tiles, across, down, path=True) if solved else ()
        with pages.inside_margins():
            pages.maze_part(view, x, y, sheets.pitch, walls, path)
        pages.hairlines(_trim_marks(sheets, column, row))
        place = f"Sheet {number} of {sheets.total}: row {row + 1}, column {column + 1}"
        pages.end_page(f"{place}. {'Solution of' if solved else 'Maze'} {view.caption}")


def draw_poster(pages: Pages, view: View, sheets: Sheets) -> None:
    again = ", and as many for the solution" if view.solution else ""
    view.reporter.note(f"the maze takes {sheets.total} sheets after their map{again}")
    _draw_map(pages, view, sheets)
    _draw_sheets(pages, view, sheets, solved=False)
    if view.solution:
        _draw_sheets(pages, view, sheets, solved=True)
