"""Draws a maze in the format that its file name asks for."""

import errno
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from ..errors import EllerError
from ..files import PathLike, replacing, require_free
from ..source import Source
from ..store import save
from .drawing import Drawing
from .text import write_text
from .view import View

# The module and function for each extension, imported on use: some are slow to load.
_WRITERS = {
    ".txt": ("text", "write_text"),
    ".png": ("raster", "write_png"),
    ".pbm": ("raster", "write_pbm"),
    ".svg": ("svg", "write_svg"),
    ".pdf": ("pdf", "write_pdf"),
    ".npy": ("arrays", "write_npy"),
    ".csv": ("arrays", "write_csv"),
}

_MOST_PIXELS = 5e9  # a billion cells at the smallest scale
_MOST_BYTES = 2e9
_MOST_SVG_CELLS = 4e6
_MOST_PDF_CELLS = (360, 500)  # half a millimetre each


def _excess(view: View, extension: str) -> str | None:
    """The output's size in words, if it is too large to be of use."""
    if extension in (".png", ".pbm"):
        width, height = view.painter.pixels(view.width), view.painter.pixels(view.height)
        too_large = width * height > _MOST_PIXELS or max(width, height) > 1e8
        return f"{width:,} by {height:,} pixels" if too_large else None
    if extension == ".pdf":
        sides = zip(sorted((view.width, view.height)), _MOST_PDF_CELLS, strict=True)
        too_large = any(side > most for side, most in sides)
        return f"{view.width:,} by {view.height:,} cells on one page" if too_large else None
    if extension == ".svg":
        cells = view.width * view.height
        return f"about {cells * 8 / 1e6:,.0f} MB of SVG" if cells > _MOST_SVG_CELLS else None
    per_tile = {"lines": 1.5, "blocks": 1, "box": 3}[view.drawing.style]
    size = view.columns * view.lines * {".csv": 2, ".npy": 1}.get(extension, per_tile)
    return f"{size / 1e9:,.1f} GB" if size > _MOST_BYTES else None


def plan(maze: Source, path: PathLike | None, force: bool, drawing: Drawing) -> tuple[View, str]:
    """The view and the extension, once all that can be checked before any work has been."""
    extension = ".txt" if path is None else Path(path).suffix.lower()
    if extension not in (*_WRITERS, ".eller"):
        raise EllerError(f"cannot tell the format of {path}: use .eller, {', '.join(_WRITERS)}")
    if path is not None:
        require_free(path, force)
    if extension == ".eller" and (drawing.needs_whole_maze or drawing.ends):
        raise EllerError("an .eller file holds the whole maze and no marks: add those when drawing")
    if drawing.overview and extension != ".png":
        raise EllerError("an overview is a picture: give -o a name that ends in .png")
    if extension in (".pdf", ".svg") and maze.endless and not drawing.crop:
        raise EllerError(f"an endless maze outgrows a {extension} at once: give a height or --crop")
    view = View(maze, drawing)
    piped = path is None and not sys.stdout.isatty()  # its reader can stop when it likes
    if not (piped or drawing.overview or extension == ".eller") and (
        size := _excess(view, extension)
    ):
        raise EllerError(
            f"that would be {size}: draw a part with --crop X,Y,WxH, "
            "or the solution's course with --overview"
        )
    return view, extension


def _print(view: View) -> None:
    try:
        sys.stdout.flush()
        write_text(view, sys.stdout.buffer)
        sys.stdout.flush()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
            raise BrokenPipeError from None
        raise


def render(maze: Source, path: PathLike | None = None, force: bool = False, **options: Any) -> None:
    """Write `maze` to `path`, or as text to standard output. `options` are those of Drawing."""
    drawing = Drawing(**options)
    view, extension = plan(maze, path, force, drawing)
    if path is None:
        _print(view)
    elif extension == ".eller":
        save(maze, path, force)
    else:
        if not drawing.crop:
            maze.require_whole()
        module, name = ("overview", "write_overview") if drawing.overview else _WRITERS[extension]
        with replacing(path, force) as file:
            getattr(import_module(f".{module}", __name__), name)(view, file)
