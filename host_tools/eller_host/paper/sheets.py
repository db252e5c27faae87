"""How large a maze is printed, which way the paper is turned, and how many sheets it takes."""

from math import ceil
from typing import NamedTuple

from ..drawing.lengths import MARGIN, PAPERS, Size, paper_size
from ..drawing.strokes import real_pitch, weights
from ..drawing.view import View

OVERLAP = 10  # millimetres that two neighbouring sheets both show
FINEST_PITCH = 0.49  # from one cell to the next, below which a printer's dots run together
WIDEST_PITCH = 20  # on office paper; larger paper has it in proportion

_POSTER_PITCH = 2  # for a maze that fits no sheet, when no size is asked for
_ROUNDING = 1e-6


class Sheets(NamedTuple):
    """The sheets that a maze is printed on. Lengths are in millimetres."""

    paper: Size  # as it is turned
    pitch: float
    columns: int = 1
    rows: int = 1

    @property
    def total(self) -> int:
        return self.columns * self.rows

    @property
    def window(self) -> Size:
        """What a sheet shows."""
        return self.paper[0] - 2 * MARGIN, self.paper[1] - 2 * MARGIN

    @property
    def step(self) -> Size:
        """From one sheet to the next."""
        return self.window[0] - OVERLAP, self.window[1] - OVERLAP

    @property
    def whole(self) -> Size:
        """What they show when they are put together."""
        return self.columns * self.step[0] + OVERLAP, self.rows * self.step[1] + OVERLAP


def printed_size(view: View, pitch: float) -> Size:
    wall = weights(view, pitch)[0] * pitch / 2
    return view.width * pitch + wall, view.height * pitch + wall


def _fitted_pitch(view: View, paper: Size) -> float:
    width, height = Sheets(paper, 0).window
    widest = WIDEST_PITCH * max(1, min(paper) / min(PAPERS["letter"]))
    wall = view.drawing.real_wall or 0
    pitch = min((width - wall) / view.width, (height - wall) / view.height, widest + wall)
    # A passage is never narrower than a wall.
    return pitch if pitch >= max(FINEST_PITCH, 2 * wall) else 0


def _tiled(view: View, paper: Size, pitch: float) -> Sheets:
    sides = zip(printed_size(view, pitch), Sheets(paper, pitch).step, strict=True)
    columns, rows = (max(1, ceil((side - OVERLAP) / step - _ROUNDING)) for side, step in sides)
    return Sheets(paper, pitch, columns, rows)


def lay_out(view: View) -> Sheets:
    """Return the sheets for the size asked for, or else one full sheet if that is not too fine."""
    drawing = view.drawing
    shorter, longer = paper_size(drawing.paper)
    turns = [(shorter, longer), (longer, shorter)]
    if view.width > view.height:
        turns.reverse()
    if not drawing.real_cell and (pitch := _fitted_pitch(view, turns[0])):
        return Sheets(turns[0], pitch)
    pitch = real_pitch(view) or _POSTER_PITCH
    return min((_tiled(view, paper, pitch) for paper in turns), key=lambda sheets: sheets.total)
