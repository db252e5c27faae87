"""A test card. docs/troubleshooting.md leads from what is wrong with it to the setting."""

from ...compat import Iterator
from ...draw.tiles import FINISH, OPEN, PATH, START, WALL
from ..lettering import draw_text, letter_size
from .base import BaseMode


class Mode(BaseMode):
    def __str__(self) -> str:
        return "pattern"

    def colours(self) -> tuple[int, ...]:
        return 0x000000, 0xFFFFFF, 0xFF0000, 0x00FF00, 0x0000FF

    def draw(self) -> Iterator[int]:
        canvas, letter = self.canvas, letter_size(self.canvas)
        canvas.rect(0, 0, canvas.width, canvas.height, WALL)
        canvas.rect(1, 1, canvas.width - 2, canvas.height - 2, OPEN)
        if self.settings.is_matrix:  # In place of text, a dot of each colour is at the top left.
            for code in (PATH, START, FINISH):
                canvas.rect(code, 2, 1, 1, code)
        corner = ["top left"] if canvas.width > 9 * letter else ["top", "left"]
        lines = [(text, WALL) for text in corner]
        if self.settings.colour:
            lines += [("red", PATH), ("green", START), ("blue", FINISH)]
        for index, (text, code) in enumerate([] if self.settings.is_matrix else lines):
            top = 3 + index * (letter + 2)
            draw_text(canvas, text, 3, top)
            if code != WALL:
                canvas.rect(6 * letter, top, canvas.width - 6 * letter - 4, letter, code)
        canvas.mark_all_dirty()
        yield 1
