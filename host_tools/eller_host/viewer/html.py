"""The viewer's page as one file, with the packed rows inside it."""

from base64 import b64encode
from collections.abc import Iterable
from typing import BinaryIO

from eller.pixels import PARTS

from ..drawing.format import Format
from ..drawing.view import View
from ..errors import EllerError
from .document import document
from .shown import State, own_features, rows_to_show

_MOST_CELLS = 2e8
_BASE64_GROUP = 3  # bytes
_GO_TOGETHER = {"wall", "background"}  # if one followed the theme, it might match the other


def _write_base64(bands: Iterable[bytes], file: BinaryIO) -> None:
    rest = b""
    for band in bands:
        rest += band
        whole = len(rest) - len(rest) % _BASE64_GROUP
        file.write(b64encode(rest[:whole]))
        rest = rest[whole:]
    file.write(b64encode(rest))


def write_html(view: View, file: BinaryIO) -> None:
    maze, rows, drawing = view.maze, rows_to_show(view.maze), view.drawing
    colors = dict(zip(PARTS, ("#" + color.hex() for color in drawing.palette()), strict=True))
    chosen = set(drawing.colors)
    if chosen & _GO_TOGETHER:
        chosen |= _GO_TOGETHER
    bands: Iterable[bytes]
    if drawing.crop:
        view.reporter.note("Paths that leave the crop are cut, so this page is not a puzzle.")
        about = f"{view.width}x{view.height} from {view.x},{view.y} of {maze}"
        bands = [rows.window(view.x, view.y, view.width, view.height, reporter=view.reporter)]
    else:
        about, bands = str(maze), rows.metered("drawing", reporter=view.reporter)
    facts: dict[str, object] = {
        "name": "Maze",
        "width": view.width,
        "state": State(about, view.height, view.height)._asdict(),
        "tileMap": maze.tile_map,
        "ends": view.ends and view.ends._asdict(),
        "solved": view.solution is not None,
        "colors": {part: color for part, color in colors.items() if part in chosen},
    }
    before, after = document(facts if drawing.crop else facts | own_features(maze))
    file.write(before)
    _write_base64(bands, file)
    file.write(after)


def _check(view: View) -> None:
    drawing = view.drawing
    if drawing.crop and (drawing.solves or drawing.ends or drawing.start or drawing.finish):
        raise EllerError("a page holds only the crop, so it cannot show the whole maze's marks")


def _size_if_too_large(view: View) -> str | None:
    stored = -(-view.width // 4) * 4 * view.height  # a row fills its last byte
    return f"a page of {stored / _BASE64_GROUP / 1e6:,.0f} MB" if stored > _MOST_CELLS else None


HTML = Format(write_html, _size_if_too_large, check=_check, options={"colors"})
