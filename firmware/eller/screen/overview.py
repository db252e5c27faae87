"""A map of a whole level, with the player, the way back to the start, and the finish."""

from ..compat import TYPE_CHECKING, Iterator, const
from ..draw.pixels import Painter
from ..draw.tiles import FINISH, OPEN, PATH, START, WALL
from .lettering import letter_size
from .view import View

if TYPE_CHECKING:
    from .modes.play import Mode

_LEAST_PITCH = const(3)  # pixels a cell. With fewer, the walls would be a blur.
_BAND_ROWS = const(24)  # of the trail at once. There may be no room for all of it.
_BLINK_MS = const(400)


def draw(game: "Mode", top: int, height: int) -> Iterator[int]:
    """Draw between line `top` and `height` lines further down. The player blinks."""
    canvas, grid = game.canvas, game.grid
    columns, rows = grid.width, grid.bottom
    pitch = min((canvas.width - 1) // columns, (height - 1) // rows)
    if pitch >= _LEAST_PITCH:
        across, down = pitch * columns, pitch * rows
    else:
        across = min(canvas.width - 1, (height - 1) * columns // rows)
        down = across * rows // columns
    left, top = (canvas.width - across - 1) // 2, top + (height - down - 1) // 2

    def square(x: int, y: int, size: int, code: int) -> tuple[int, int, int, int]:
        """Draw it in the middle of a cell, but inside the map's border."""
        x = max(1, min((2 * x + 1) * across // (2 * columns) - (size - 1) // 2, across - size))
        y = max(1, min((2 * y + 1) * down // (2 * rows) - (size - 1) // 2, down - size))
        canvas.rect(left + x, top + y, size, size, code)
        return left + x, top + y, size, size

    if pitch >= _LEAST_PITCH:
        view = View(canvas, grid, Painter(pitch - 1, 1), height, game.trail_in(range(rows)))
        view.top = top
        yield from view.paint_all()
    else:
        canvas.rect(left, top, across + 1, down + 1, WALL)
        canvas.rect(left + 1, top + 1, across - 1, down - 1, OPEN)
        ink, size = PATH if game.settings.colour else WALL, -(-across // columns)
        for y in range(rows):
            if not y % _BAND_ROWS:
                trail = game.trail_in(range(y, y + _BAND_ROWS))
            for at in range(grid.row_bytes):
                if doors := trail[y % _BAND_ROWS * grid.row_bytes + at]:
                    for x in range(4):
                        if doors >> 2 * x & 3:
                            square(4 * at + x, y, size, ink)
            yield 0

    size = max(letter_size(canvas) // 2 + 1, pitch - 3)
    x, y, _, _ = square(columns - 1, rows - 1, size, FINISH)
    canvas.rect(x + size // 3, y + size // 3, size - size // 3 * 2, size - size // 3 * 2, OPEN)
    square(game.x, game.y, size, START)
    canvas.mark_all_dirty()
    while True:
        for code in (OPEN, START):
            yield _BLINK_MS
            canvas.mark_dirty(*square(game.x, game.y, size, code))
