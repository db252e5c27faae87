"""What a game waits behind. Each function draws on a blank canvas, and yields times to wait."""

from ..compat import TYPE_CHECKING, Any, Iterator, Sequence, const
from ..draw.tiles import OPEN, PATH, START, WALL
from . import load_briefly
from .canvas import Canvas
from .lettering import draw_line, letter_size, wrap

if TYPE_CHECKING:
    from .modes.walk import Walk

_PAGE_MS = const(3000)  # for each page of a card that is too long for the panel
_ROOMY_GAP = const(2)  # pixels between lines, if there is room
_TALL_LINES = const(10)  # of text. A shorter panel has no room for margins, or a map's heading.
_CONFETTI_MS = const(60)
_CONFETTI_COLOURS = const(3)  # from PATH on


def title(game: "Walk", texts: Sequence[str]) -> Iterator[int]:
    """The game's name, and what the buttons do in it."""
    legend = _legend(game)
    prompt = legend.for_a_card("go on" if game.steps else "start")
    return _pages(game.canvas, [texts, legend.for_a_game(game.PAUSE_SHOWS)], prompt)


def result(game: "Walk", texts: Sequence[str]) -> Iterator[int]:
    return _pages(game.canvas, [texts], _legend(game).for_a_card("go on"))


def overview(game: "Walk", texts: Sequence[str]) -> Iterator[int]:
    """The whole level, under the first of `texts` if there is room for that."""
    canvas = game.canvas
    size = letter_size(canvas)
    top = size + _ROOMY_GAP if canvas.height >= _TALL_LINES * size else 0
    if top:
        draw_line(canvas, texts[0], _ROOMY_GAP, START)
    bottom = _draw_prompt(canvas, _legend(game).for_a_card("go on"))
    steps: Iterator[int] = load_briefly("overview").draw(game, top, bottom - top - 1)
    return steps


def ending(game: "Walk", texts: Sequence[str]) -> Iterator[int]:
    """The texts at the top, and confetti for as long as anybody looks."""
    canvas = game.canvas
    size, lines = letter_size(canvas), _lines(canvas, texts)
    bottom = _draw_prompt(canvas, _legend(game).for_a_card("go on")) - 1
    lines = lines[: max(1, bottom // size - 1)]
    for index, line in enumerate(lines):
        draw_line(canvas, line, index * size, WALL if index else START)
    canvas.mark_all_dirty()
    top, piece, number = len(lines) * size, size // 4, 1
    while True:
        yield _CONFETTI_MS
        number = number * 75 % 65537  # a Lehmer generator, which needs no import
        x, y = number % (canvas.width - piece), top + (number >> 7) % max(1, bottom - top - piece)
        canvas.rect(x - piece, y, 3 * piece, piece, OPEN)  # so that the panel never fills up
        canvas.rect(x, y, piece, piece, PATH + number // 3 % _CONFETTI_COLOURS)
        canvas.mark_dirty(x - piece, y, 3 * piece, piece)


def _legend(game: "Walk") -> Any:
    return load_briefly("legend").Legend(game.settings.board, game.settings["rotate"])


def _lines(canvas: Canvas, texts: Sequence[str]) -> list[str]:
    return [line for text in texts for line in wrap(text, canvas.width // letter_size(canvas))]


def _draw_prompt(canvas: Canvas, prompt: str) -> int:
    """Put it in a bar along the bottom, and return where the bar begins."""
    size, lines = letter_size(canvas), _lines(canvas, [prompt])
    top = canvas.height - len(lines) * size
    margin = _ROOMY_GAP if canvas.height >= _TALL_LINES * size else 0
    canvas.rect(0, top - 2 * margin, canvas.width, canvas.height, WALL)
    for index, line in enumerate(lines):
        draw_line(canvas, line, top - margin + index * size, OPEN)
    return top - 2 * margin


def _pages(canvas: Canvas, paragraphs: list[Sequence[str]], prompt: str) -> Iterator[int]:
    """Show the paragraphs together if they fit. Otherwise they take turns."""
    size, room = letter_size(canvas), _draw_prompt(canvas, prompt)
    fit = max(1, room // size)
    blocks = [_lines(canvas, texts) for texts in paragraphs]
    spaced = [line for block in blocks for line in [""] + block][1:]
    close = [line for block in blocks for line in block]
    pages = [lines for lines in (spaced, close) if len(lines) <= fit][:1]
    pages = pages or [block[at : at + fit] for block in blocks for at in range(0, len(block), fit)]
    page = 0
    while True:
        lines = pages[page]
        pitch = min(size + size // 4, room // len(lines))
        canvas.rect(0, 0, canvas.width, room, OPEN)
        for index, line in enumerate(lines):
            y = (room - pitch * (len(lines) - 1) - size) // 2 + index * pitch
            draw_line(canvas, line, y, WALL if index or page else START)
        canvas.mark_all_dirty()
        yield _PAGE_MS
        while len(pages) == 1:
            yield _PAGE_MS
        page = (page + 1) % len(pages)
