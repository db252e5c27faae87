"""Text in the firmware's two styles, and in box-drawing characters."""

from collections.abc import Iterator
from typing import BinaryIO

from eller import text, tiles

from ..jit import compiled
from ..textgrid import BOX_POSTS
from .view import View


def write_text(view: View, file: BinaryIO) -> None:
    style = view.drawing.style
    letters = [bytearray(table) for table in text.STYLES["lines" if style == "box" else style]]
    spell = compiled(text.spell, view.cells)
    out = bytearray(2 * view.columns)
    above = bytearray(view.columns)
    for number, (line, below) in enumerate(_with_next(view, style == "blocks")):
        table = letters[number & 1]
        spelled = out[: spell(0, out, table, line, view.columns, len(table) > 10)]
        if style == "box":
            spelled = _boxed(spelled, line, above, below, number & 1)
            above = line
        file.write(spelled + b"\n")


def _with_next(view: View, marks_in_border: bool) -> Iterator[tuple[bytearray, bytearray]]:
    lines = map(bytearray, view.tile_lines(marks_in_border=marks_in_border))
    line = next(lines)
    for below in lines:
        yield line, below
        line = below
    yield line, bytearray(view.columns)


def _boxed(
    spelled: bytearray, line: bytearray, above: bytearray, below: bytearray, cells: int
) -> bytearray:
    import numpy as np

    ruled = spelled.decode().replace("-", "─").replace("|", "│")
    letters = np.frombuffer(bytearray(ruled, "utf-32-le"), "<u4")
    if not cells:
        beside = np.frombuffer(b"\0" + line[1::2] + b"\0", np.uint8) == tiles.WALL
        north, south = (
            np.frombuffer(other, np.uint8)[::2] == tiles.WALL for other in (above, below)
        )
        posts = np.frombuffer(BOX_POSTS.encode("utf-32-le"), "<u4")
        letters[::3] = posts[beside[:-1] + 2 * beside[1:] + 4 * north + 8 * south]
    return bytearray(letters.tobytes().decode("utf-32-le"), "utf-8")
