"""The table of output formats, and the checks that come before any work is done."""

import sys
from pathlib import Path
from pkgutil import resolve_name

from .drawing.format import Format
from .drawing.options import Drawing
from .drawing.view import View
from .errors import Advice, EllerError
from .files import PathLike, require_free
from .model import Source

STORED = ".eller"  # the maze itself, which is saved and not drawn

# Each extension's Format, as "module:NAME". It is imported on use, as some are slow to load.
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


# These options choose other formats. Each has its own table, and a refusal for other extensions.
_VARIANTS = {
    "overview": ({".png": "drawing.overview:OVERVIEW"}, Advice.OVERVIEW_IS_PNG),
    "sets": (
        {".txt": "drawing.sets:SETS", ".svg": "drawing.sets_picture:SETS_PICTURE"},
        Advice.SETS_ARE_PLAIN,
    ),
}


def format_for(extension: str, drawing: Drawing) -> Format | None:
    """Return the format that draws `drawing` as an `extension` file, or None for STORED."""
    place = FORMATS.get(extension)
    for option, (formats, refusal) in _VARIANTS.items():
        if getattr(drawing, option) and not (place := formats.get(extension)):
            raise EllerError(advice=refusal)
    return resolve_name(f"{__package__}.{place}") if place else None


def plan(maze: Source, path: PathLike | None, force: bool, drawing: Drawing) -> tuple[View, str]:
    """Refuse what cannot be written. Return the view, still with no marks, and the extension.

    It reads no rows of a maze that is whole.
    """
    extension = ".txt" if path is None else Path(path).suffix.lower()
    if extension not in (*FORMATS, STORED):
        raise EllerError(f"cannot tell the format of {path}: use {STORED}, {', '.join(FORMATS)}")
    if path is not None:
        require_free(path, force)
    if extension == STORED and (drawing.needs_whole_maze or drawing.ends):
        raise EllerError("an .eller file holds the whole maze and no marks: add those when drawing")
    chosen, view = format_for(extension, drawing), View(maze, drawing)
    if (drawing.real_cell or drawing.real_wall) and not (chosen and chosen.is_vector):
        raise EllerError("take lengths only in a PDF or an SVG: give pixels", Advice.PIXELS)
    if drawing.outline and not (chosen and "outline" in chosen.options):
        raise EllerError(advice=Advice.OUTLINE_IS_SVG)
    if chosen is None:
        return view, extension

    chosen.check(view)
    if maze.imported.tile_map and (
        chosen.is_vector or drawing.corridor > 1 or drawing.style == "digits"
    ):
        raise EllerError(advice=Advice.NO_THIN_WALLS)
    if chosen.refuses_endless and maze.endless and not drawing.crop:
        raise EllerError(f"an endless maze outgrows a {extension} at once", Advice.HEIGHT_OR_CROP)
    piped = path is None and not sys.stdout.isatty()  # its reader can stop when it likes
    if not piped and (size := chosen.size_if_too_large(view)):
        raise EllerError(f"that would be {size}", Advice.DRAW_LESS)
    return view, extension
