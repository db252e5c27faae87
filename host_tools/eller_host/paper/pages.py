"""Draws on the pages of a PDF, in millimetres from the top left corner."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from eller.draw.tiles import OPEN, PATH, START, WALL

from ..drawing.lengths import MARGIN, Size
from ..drawing.strokes import CROSS_WIDTH, Line, cross, marks, strokes, weights
from ..drawing.view import View

PLAIN, BOLD = "Helvetica", "Helvetica-Bold"
SMALL_PRINT = 8  # points

_FOOT = 7  # from the paper's edge up to a footer
_HAIRLINE = 0.15
_BUTT, _ROUND, _SQUARE = range(3)  # the ends of a line


class Pages:
    def __init__(self, file: BinaryIO, paper: Size, title: str) -> None:
        self.width, self.height = paper
        size = self.width * mm, self.height * mm
        self.canvas = Canvas(file, size, invariant=True, pageCompression=True)
        self.canvas.setTitle(title)
        self.canvas.setViewerPreference("PrintScaling", "None")  # or real sizes would shrink

    def text(
        self, text: str, x: float, y: float, points: float, room: float, font: str = PLAIN
    ) -> None:
        """Draw `text` centred on `x` and standing on `y`, shrunk if it is wider than `room`."""
        points = min(points, room * mm / (self.canvas.stringWidth(text, font, 1) or 1))
        self.canvas.setFont(font, points)
        self.canvas.drawCentredString(x * mm, (self.height - y) * mm, text)

    def end_page(self, footer: str) -> None:
        self.text(footer, self.width / 2, self.height - _FOOT, SMALL_PRINT, self.width - 2 * MARGIN)
        self.canvas.showPage()

    def hairlines(self, lines: Iterable[Line]) -> None:
        with self.placed(0, 0, 1):
            self._stroke(lines, _HAIRLINE, _BUTT)

    @contextmanager
    def placed(self, x: float, y: float, unit: float) -> Iterator[None]:
        """Draw from `x`, `y` on, downwards, in steps of `unit`."""
        self.canvas.saveState()
        self.canvas.transform(unit * mm, 0, 0, -unit * mm, x * mm, (self.height - y) * mm)
        yield
        self.canvas.restoreState()

    @contextmanager
    def inside_margins(self) -> Iterator[None]:
        self.canvas.saveState()
        window = self.canvas.beginPath()
        sides = (self.width - 2 * MARGIN) * mm, (self.height - 2 * MARGIN) * mm
        window.rect(MARGIN * mm, MARGIN * mm, *sides)
        self.canvas.clipPath(window, stroke=0)
        yield
        self.canvas.restoreState()

    def maze(self, view: View, x: float, y: float, pitch: float, solved: bool) -> None:
        """Draw all of `view`, with its middle at `x`, `y`."""
        walls = strokes(view.tile_blocks(solved=False), False, view.effort)
        path = strokes(view.tile_blocks(), True, view.effort) if solved else ()
        self.maze_part(view, x, y, pitch, walls, path)

    def maze_part(
        self,
        view: View,
        x: float,
        y: float,
        pitch: float,
        walls: Iterable[Line],
        path: Iterable[Line],
        scale: float = 1,
    ) -> None:
        """Draw these strokes of a maze centred on `x`, `y`, with its background and marks."""
        canvas = self.canvas
        wall_width, path_width, radius = weights(view, pitch)
        colors = [tuple(part / 255 for part in color) for color in view.drawing.palette()]
        pitch *= scale
        with self.placed(x - view.width * pitch / 2, y - view.height * pitch / 2, pitch / 2):
            if not view.drawing.transparent:
                canvas.setFillColorRGB(*colors[OPEN])
                canvas.rect(0, 0, 2 * view.width, 2 * view.height, stroke=0, fill=1)
            canvas.setStrokeColorRGB(*colors[WALL])
            self._stroke(walls, wall_width, _SQUARE)
            canvas.setStrokeColorRGB(*colors[PATH])
            self._stroke(path, path_width, _ROUND)
            for across, down, code in marks(view):
                if code == START:
                    canvas.setFillColorRGB(*colors[code])
                    canvas.circle(across, down, radius, stroke=0, fill=1)
                else:
                    canvas.setStrokeColorRGB(*colors[code])
                    self._stroke(cross(across, down, radius), CROSS_WIDTH * radius, _BUTT)

    def _stroke(self, lines: Iterable[Line], width: float, cap: int) -> None:
        self.canvas.setLineWidth(width)
        self.canvas.setLineCap(cap)
        # Canvas.lines() takes several times as long over its numbers.
        if steps := "\n".join(f"{x} {y} m {x2} {y2} l" for x, y, x2, y2 in lines):
            self.canvas.addLiteral(f"{steps} S")
