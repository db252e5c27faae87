"""A puzzle to print, on one sheet or as a poster, and then its solution."""

from typing import BinaryIO

from ..drawing.format import Format
from ..drawing.view import View
from .pages import Pages
from .sheets import lay_out

_MOST_SHEETS = 200
_MOST_CELLS = 4_000_000


def write_pdf(view: View, file: BinaryIO) -> None:
    if any(view.drawing.pixels):
        view.reporter.note("Pixels set only a PDF's proportions. For a real size, write 6mm.")
    sheets = lay_out(view)
    pages = Pages(file, sheets.paper, f"Maze {view.caption}")
    if sheets.total > 1:
        from .poster import draw_poster  # one sheet needs no NumPy

        draw_poster(pages, view, sheets)
    else:
        for solved in (False, True) if view.solution else (False,):
            pages.maze(view, pages.width / 2, pages.height / 2, sheets.pitch, solved)
            pages.end_page(f"{'Solution of' if solved else 'Maze'} {view.caption}")
    pages.canvas.save()


def _size_if_too_large(view: View) -> str | None:
    if (total := lay_out(view).total) > _MOST_SHEETS:
        return f"{total:,} sheets, and the most is {_MOST_SHEETS}"
    if (cells := view.width * view.height) > _MOST_CELLS:
        return f"{cells:,} cells in a PDF, and the most is {_MOST_CELLS:,}"
    return None


PDF = Format(
    write_pdf,
    _size_if_too_large,
    refuses_endless=True,
    options={"cell", "wall", "colors", "paper"},
    is_vector=True,
)
