"""The formats that a maze can be drawn in, and what can be refused before any work."""

import sys
from pathlib import Path
from pkgutil import resolve_name

from .drawing.format import Format
from .drawing.options import Drawing
from .drawing.view import View
from .errors import Advice, EllerError
from .files import PathLike, require_free
from .model import Source

STORED = ".eller"

# Where each extension's Format is. They are imported on use, as some are slow to load.
FORMATS = {
    ".txt": "drawing.text:TEXT",
    ".png": "drawing.raster:PNG",
    ".pbm": "drawing.raster:PBM",
    ".svg": "drawing.svg:SVG",
    ".pdf": "paper.pdf:PDF",
    ".npy": "drawing.arrays:NPY",
    ".csv": "drawing.arrays:CSV",
    ".html": "viewer.html:HTML",
    ".escpos": "drawing.escpos:ESCPOS",
}
_OVERVIEW = "drawing.overview:OVERVIEW"
_SETS = "drawing.sets:SETS"
_MOST_WITH_SETS = (40, 100)


def format_for(extension: str, drawing: Drawing) -> Format:
    place = _OVERVIEW if drawing.overview else _SETS if drawing.sets else FORMATS[extension]
    found: Format = resolve_name(f"{__package__}.{place}")
    return found


def _check_sets(maze: Source, extension: str, drawing: Drawing) -> None:
    if extension != ".txt" or drawing != Drawing(sets=True):
        raise EllerError("the sets are shown as plain text, with no marks, crop or style")
    columns, rows = _MOST_WITH_SETS
    if maze.width > columns or maze.cells > rows * maze.width:
        raise EllerError(f"the sets are shown for mazes of up to {columns}x{rows}: try 8x4")


def plan(maze: Source, path: PathLike | None, force: bool, drawing: Drawing) -> tuple[View, str]:
    """The view, still with no marks, and the extension. It reads no rows of a whole maze."""
    extension = ".txt" if path is None else Path(path).suffix.lower()
    if extension not in (*FORMATS, STORED):
        raise EllerError(f"cannot tell the format of {path}: use {STORED}, {', '.join(FORMATS)}")
    if path is not None:
        require_free(path, force)
    if extension == STORED and (drawing.needs_whole_maze or drawing.ends):
        raise EllerError("an .eller file holds the whole maze and no marks: add those when drawing")
    if drawing.overview and extension != ".png":
        raise EllerError(advice=Advice.OVERVIEW_IS_PNG)
    marked = drawing.solves or drawing.ends or drawing.start or drawing.finish
    if extension == ".html" and drawing.crop and marked:
        raise EllerError("a page holds only the crop, so it cannot show the whole maze's marks")
    if drawing.sets:
        _check_sets(maze, extension, drawing)
    if extension == STORED:
        return View(maze, drawing), extension
    chosen = format_for(extension, drawing)
    if chosen.small and maze.endless and not drawing.crop:
        raise EllerError(f"an endless maze outgrows a {extension} at once", Advice.HEIGHT_OR_CROP)
    view = View(maze, drawing)
    piped = path is None and not sys.stdout.isatty()  # its reader can stop when it likes
    if not piped and (size := chosen.excess(view)):
        raise EllerError(f"that would be {size}", Advice.DRAW_LESS)
    return view, extension
