"""The viewer's page as one file, with the packed rows inside it."""

import io
from base64 import b64encode
from binascii import crc32
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from eller.draw.pixels import PARTS

from ..drawing.format import Format
from ..drawing.options import Drawing, contrast
from ..drawing.raster import write_png
from ..drawing.view import View
from ..errors import EllerError
from ..model import Source
from .document import document
from .shown import State, own_features, rows_to_show

_MOST_CELLS = 2e8
_MOST_PICTURED_CELLS = 10_000
_BASE64_GROUP = 3  # bytes
_THEMED = ("wall", "background")  # If these followed the theme, they might hide a chosen colour.
_WALKER_BLUES = (bytes.fromhex("1450b4"), bytes.fromhex("b4d8ff"))  # a deep one and a pale one


class _Crop(Source):
    """The `rows` of a crop as a maze of their own, so that a board need not send them again."""

    def __init__(self, view: View, rows: bytes) -> None:
        super().__init__(view.width, view.height, None)
        self._rows = rows

    def bands(self, first: int = 0, stop: int | None = None) -> Iterator[bytes]:
        yield self._rows[first * self.row_bytes : stop and stop * self.row_bytes]


def _picture(view: View, rows: bytes) -> bytes:
    """Return a PNG of what the page opens with. `rows` are the page's own."""
    maze, crop, png = view.maze, view.drawing.crop, io.BytesIO()
    if crop and not maze.imported.tile_map:
        maze, crop = _Crop(view, rows), None
    drawing = Drawing(crop=crop, colors=view.drawing.colors)
    write_png(View(maze, drawing, view.ends, view.solution), png)
    return png.getvalue()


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
    colors = dict(zip(PARTS, drawing.palette(), strict=True))
    fixed = {*drawing.colors, *_THEMED} if drawing.colors else ()
    blue = max(_WALKER_BLUES, key=lambda blue: contrast(blue, colors["background"]))
    bands: Iterable[bytes]
    if drawing.crop:
        view.reporter.note("Paths that leave the crop are cut, so this page is not a puzzle.")
        about = f"{view.width}x{view.height} from {view.x},{view.y} of {maze}"
        bands = [rows.window(view.x, view.y, view.width, view.height, reporter=view.reporter)]
    else:
        about, bands = str(maze), rows.metered("drawing", reporter=view.reporter)
    identity, png = about, b""
    if view.cells <= _MOST_PICTURED_CELLS:
        bands = list(bands)
        png = _picture(view, b"".join(bands))
    if not maze.recipe:  # then only its rows tell it from other mazes of its size
        bands = list(bands)
        identity += f" {crc32(b''.join(bands))}"
    facts: dict[str, object] = {
        "name": "Maze",
        "identity": identity,
        "width": view.width,
        "state": State(about, view.height, view.height)._asdict(),
        "crop": bool(drawing.crop),
        "tileMap": maze.imported.tile_map,
        "ends": view.ends and view.ends._asdict(),
        "solved": view.solution is not None,
        "colors": {part: "#" + color.hex() for part, color in colors.items() if part in fixed},
        "walkerColor": "#" + blue.hex() if fixed else None,
    }
    before, after = document(facts if drawing.crop else facts | own_features(maze), png)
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
