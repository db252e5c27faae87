"""A maze as ESC/POS, for a thermal printer with 58 mm paper. Only one row is held."""

from ..compat import (
    Callable,
    Compiler,
    Iterable,
    Iterator,
    Sized,
    as_written,
    const,
    micropython,
    ptr8,
)
from ..draw.pixels import Painter
from ..draw.tiles import FINISH, START, Tiles

DOTS = const(384)  # across the paper, at 8 a millimetre
MAX_WIDTH = const(127)  # cells, at three dots each

# Two ways to ask about paper, each with the bits of its answer that say there is none.
PAPER_QUERIES = {"DLE EOT": (b"\x10\x04\x04", 0x60), "ESC v": (b"\x1bv\x00", 0x04)}

LINE_BYTES = const(DOTS // 8)
BAND_LINES = const(4)  # With its header, such a band fits the smallest printers' 256 bytes.
MAX_BAND_LINES = const(255)
_WIDEST_PITCH = const(48)
_SMALLEST_MARK = const(3)  # dots. A smaller one would look like a wall
_TEXT_COLUMNS = const(32)
_TEXT_LINES = const(30)  # of dots, for a line of text
TEAR_OFF_LINES = const(4)  # blank lines of text that bring the end past the tear-off bar

_RESET = const(b"\x1b@")
_RASTER = const(b"\x1dv0\x00")  # then bytes a line, and lines, as 16 bits each
_HEADER_SIZE = const(8)

# tiles.py's codes, which viper needs as literals.
_WALL = const(1)
_PATH = const(2)


@micropython.viper
def pack(band: ptr8, at: int, pixels: ptr8, y: int):  # type: ignore[no-untyped-def]
    # The leftmost dot is the top bit. A path is a grey checker.
    for byte in range(LINE_BYTES):
        bits = 0
        for x in range(byte << 3, (byte + 1) << 3):
            bits <<= 1
            if pixels[x] == _WALL or (pixels[x] == _PATH and (x + y) & 1):
                bits |= 1
        band[at + byte] = bits


def _draw_mark(pixels: ptr8, left: int, size: int, y: int) -> None:
    """If a mark starts at `left`, ink its line `y`. The start is a disc, the finish a cross."""
    code, radius = pixels[left], max(1, size * 3 // 4)
    if code in (START, FINISH):
        down = abs(2 * y + 1 - size)
        for x in range(size):
            across = abs(2 * x + 1 - size)
            if size < _SMALLEST_MARK:
                inked = False
            elif code == START:
                inked = across * across + down * down <= radius * radius
            else:
                inked = max(across, down) <= radius and abs(across - down) <= size // 6
            pixels[left + x] = inked


def pitch_of(width: int) -> int:
    """Return the dots from one cell to the next."""
    return min(_WIDEST_PITCH, (DOTS - 1) // width)


def pieces(
    maze: Sized,
    rows: Iterable[ptr8],
    caption: Callable[[], str],
    path: ptr8 | None = None,
    compiler: Compiler = as_written,
    band_lines: int = BAND_LINES,
) -> Iterator[tuple[bytes | memoryview, int]]:
    """Yield whole commands, each with the lines of dots that it prints. They share one buffer.

    `caption` is asked for at the end, when an endless maze has its height.
    `band_lines` is how many lines of dots go into each raster command.
    """
    pitch = pitch_of(maze.width)
    wall = max(1, min(pitch // 5, DOTS - pitch * maze.width))
    painter, tiles = Painter(pitch - wall, wall, compiler), Tiles(maze, path, compiler)
    tiles.mark_gates(0, maze.width - 1)
    left = (DOTS - painter.pixels(maze.width)) // 2
    painted, pixels = bytearray(DOTS), bytearray(DOTS)
    band = bytearray(_RASTER + bytes((LINE_BYTES, 0, 0, 0)) + bytes(band_lines * LINE_BYTES))
    pack_line = compiler(pack)

    def filled(lines: int) -> tuple[memoryview, int]:
        band[_HEADER_SIZE - 2] = lines
        return memoryview(band)[: _HEADER_SIZE + lines * LINE_BYTES], lines

    yield _RESET, 0
    y = 0
    lines = tiles.lines(rows, 0, 2 * maze.width + 1)
    for repeat in painter.scan(lines, memoryview(painted)[left:]):
        for _ in range(repeat):
            pixels[:] = painted
            for column in (0, maze.width - 1):
                _draw_mark(pixels, left + wall + column * pitch, pitch - wall, y % pitch - wall)
            pack_line(band, _HEADER_SIZE + y % band_lines * LINE_BYTES, pixels, y)
            y += 1
            if not y % band_lines:
                yield filled(band_lines)
    if y % band_lines:
        yield filled(y % band_lines)

    text = [""]
    for word in caption().split():
        if len(text[-1]) + len(word) >= _TEXT_COLUMNS:
            text.append("")
        text[-1] += word + " "
    for line in [""] + text + [""] * TEAR_OFF_LINES:
        yield line.rstrip().encode() + b"\n", _TEXT_LINES
