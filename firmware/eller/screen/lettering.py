"""Text on the canvas, in MicroPython's own font. On a large panel it is twice the size."""

from framebuf import GS8, FrameBuffer

from ..compat import Sequence, const, micropython, ptr8
from ..draw.tiles import OPEN, WALL
from .canvas import Canvas
from .panels import TRANSPARENT

_FONT_SIZE = const(8)  # pixels each way
_LARGE_PANEL = const(200)  # pixels on its shorter side


@micropython.viper
def _double(large: ptr8, small: ptr8):  # type: ignore[no-untyped-def]
    for at in range(4 * _FONT_SIZE * _FONT_SIZE):
        large[at] = small[(at >> 5 << 3) + ((at & 15) >> 1)]


def letter_size(canvas: Canvas) -> int:
    return 2 * _FONT_SIZE if min(canvas.width, canvas.height) >= _LARGE_PANEL else _FONT_SIZE


def draw_text(canvas: Canvas, text: str, x: int, y: int, code: int = WALL) -> None:
    size = letter_size(canvas)
    if size == _FONT_SIZE and canvas.frame:
        for top in (y + canvas.top, y + canvas.top - canvas.height):
            canvas.frame.text(text, x, top, code)
        return
    small, large = bytearray(_FONT_SIZE**2), bytearray(4 * _FONT_SIZE**2)
    glyph = FrameBuffer(small, _FONT_SIZE, _FONT_SIZE, GS8)
    for index, letter in enumerate(text):
        if letter != " ":
            glyph.fill(TRANSPARENT)
            glyph.text(letter, 0, 0, code)
            _double(large, small)
            canvas.paste(small if size == _FONT_SIZE else large, x + index * size, y, size, size)


def draw_line(canvas: Canvas, text: str, y: int, code: int = WALL) -> None:
    """Draw text that is centred from side to side."""
    draw_text(canvas, text, (canvas.width - letter_size(canvas) * len(text)) // 2, y, code)


def draw_card(canvas: Canvas, texts: Sequence[str], whole: bool = True) -> None:
    """Centre lines of text on a blank band, which has the `whole` height or only theirs."""
    size = letter_size(canvas)
    lines = [line for text in texts for line in wrap(text, canvas.width // size)]
    top = max(0, (canvas.height // size - len(lines)) // 2 * size)
    band_top, band_height = (0, canvas.height) if whole else (top, len(lines) * size)
    canvas.rect(0, band_top, canvas.width, band_height, OPEN)
    for index, line in enumerate(lines[: canvas.height // size]):
        draw_line(canvas, line, top + index * size)
    canvas.mark_dirty(0, band_top, canvas.width, band_height)


def wrap(text: str, columns: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and len(lines[-1]) + len(word) < columns:
            lines[-1] += " " + word
        else:
            lines += [word[at : at + columns] for at in range(0, len(word), columns)]
    return lines
