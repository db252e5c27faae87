"""Text in the firmware's styles, and in box-drawing characters."""

from collections.abc import Iterator
from typing import BinaryIO

from eller.compat import ptr8
from eller.draw.digits import EAST, NORTH, SOUTH, WEST
from eller.draw.text import STYLES, alphabets, tiles_to_text
from eller.draw.tiles import WALL

from ..errors import EllerError
from ..jit import compiled
from .format import Format, gigabytes_if_too_many
from .view import View

BOX_POSTS = "·╴╶─╵┘└┴╷┐┌┬│┤├┼"  # by the walls that meet there: west 1, east 2, north 4, south 8

_BYTES_PER_TILE = {"lines": 1.5, "blocks": 1, "box": 3, "digits": 0.25}
_NEWLINE = ord("\n")


def _lines_to_text(
    out: ptr8, line: ptr8, block: ptr8, lines: int, count: int,
    wall_letters: ptr8, cell_letters: ptr8, wide: bool,
) -> int:  # fmt: skip
    """Put in `out` the text of `block`, which ends with a line of walls. Return its length."""
    size = 0
    for number in range(lines):
        for index in range(count):
            line[index] = block[number * count + index]
        if (lines - number) & 1:
            size = tiles_to_text(size, out, wall_letters, line, count, wide)
        else:
            size = tiles_to_text(size, out, cell_letters, line, count, wide)
        out[size] = _NEWLINE
        size += 1
    return size


def _blocks_as_text(view: View, style: str) -> Iterator[tuple[ptr8, bytearray]]:
    """Yield each block of tiles with its text."""
    lines_to_text, line = compiled(_lines_to_text, view.effort), bytearray(view.columns)
    for block in view.tile_blocks(marks_in_border=style == "blocks"):
        text, lines = bytearray(2 * len(block)), len(block) // view.columns
        size = lines_to_text(text, line, block, lines, view.columns, *alphabets(style))
        yield block, text[:size]


def _boxed(view: View) -> Iterator[bytes]:
    """Yield the text of the lines style, with each post redrawn to meet its walls."""
    import numpy as np

    posts = np.frombuffer(BOX_POSTS.encode("utf-32-le"), "<u4")
    blank = bytes(view.columns)

    def box(tiles: bytes, text: bytes) -> bytes:
        """`tiles` goes from a line of cells to a line of cells. `text` starts one line later."""
        walls = np.frombuffer(tiles, np.uint8).reshape(-1, view.columns) == WALL
        beside = np.pad(walls[1::2, 1::2], ((0, 0), (1, 1)))
        north, south = walls[:-1:2, ::2], walls[2::2, ::2]
        ruled = text.decode().replace("-", "─").replace("|", "│")
        letters = np.frombuffer(bytearray(ruled, "utf-32-le"), "<u4").reshape(-1, length)
        letters[::2, ::3] = posts[beside[:, :-1] + 2 * beside[:, 1:] + 4 * north + 8 * south]
        return letters.tobytes().decode("utf-32-le").encode()

    # A line of walls waits for the line of cells below it.
    length, held_tiles, held_text = 3 * view.width + 2, blank, b""
    for block, more_text in _blocks_as_text(view, "lines"):
        tiles, text = held_tiles + block, held_text + more_text
        if held_text:
            yield box(tiles[: -view.columns], text[:-length])
        held_tiles, held_text = tiles[-2 * view.columns :], text[-length:]
    yield box(held_tiles + blank, held_text)


def _digits(view: View) -> Iterator[bytes]:
    import numpy as np

    if view.solution or (view.ends and not view.ends.gates):
        view.reporter.note("Digits hold only walls. The other styles show the path and marks.")
    letters = np.frombuffer(b"0123456789abcdef", np.uint8)
    blocks = view.tile_blocks()
    above = bytes(next(blocks))
    for block in blocks:
        walls = np.frombuffer(above + block, np.uint8).reshape(-1, view.columns) == WALL
        cells = NORTH * walls[:-1:2, 1::2] + SOUTH * walls[2::2, 1::2]
        cells += WEST * walls[1::2, :-1:2] + EAST * walls[1::2, 2::2]
        yield np.pad(letters[cells], ((0, 0), (0, 1)), constant_values=_NEWLINE).tobytes()
        above = bytes(block[-view.columns :])


def _wide_blocks(view: View) -> Iterator[bytes]:
    from .arrays import wide_tiles  # only now, as it loads NumPy

    letters = "".join(STYLES["blocks"]["cell"]).encode().ljust(256)
    for lines in wide_tiles(view, marks_in_border=True):
        yield from (line.tobytes().translate(letters) + b"\n" for line in lines)


def write_text(view: View, file: BinaryIO) -> None:
    if view.maze.imported.tile_map and view.drawing.style == "box":
        view.reporter.note("A tile map has no thin walls, so it is drawn in the style blocks.")
    style = "blocks" if view.maze.imported.tile_map else view.drawing.style
    texts: Iterator[bytes | bytearray]
    if style == "box":
        texts = _boxed(view)
    elif style == "digits":
        texts = _digits(view)
    elif view.drawing.corridor > 1:
        texts = _wide_blocks(view)
    else:
        texts = (text for _, text in _blocks_as_text(view, style))
    for text in texts:
        file.write(text)


def _check(view: View) -> None:
    if view.drawing.corridor > 1 and view.drawing.style != "blocks":
        raise EllerError("in text, only the style blocks can have wide corridors")


def line_length(view: View) -> int:
    """Return how many letters there are in a line of the text."""
    style = view.drawing.style
    if style == "blocks" or view.maze.imported.tile_map:
        return view.columns + (view.drawing.corridor - 1) * view.width
    return view.width if style == "digits" else 3 * view.width + 1


def text_bytes(view: View) -> float:
    """Return about how large the text is."""
    tiles = view.columns * view.lines * ((view.drawing.corridor + 1) / 2) ** 2
    return tiles * _BYTES_PER_TILE[view.drawing.style]


TEXT = Format(
    write_text,
    lambda view: gigabytes_if_too_many(text_bytes(view)),
    check=_check,
    options={"style", "corridor"},
)
