"""What can be on the panel. A scene is a generator that draws one pixel line each turn,
so that the serial port is never kept waiting. It yields whether that line scrolled."""

from framebuf import GS8, FrameBuffer

from ..compat import TYPE_CHECKING, ptr8
from ..maze import Maze
from ..pixels import Painter
from ..solver import solve
from ..tiles import OPEN, WALL, Tiles

if TYPE_CHECKING:
    from collections.abc import Iterator

    from .panels import Panel


class Scenes:
    def __init__(self, panel: "Panel", painter: Painter) -> None:
        self._panel = panel
        self._painter = painter
        self.columns = painter.cells(panel.width)
        self.rows = painter.cells(panel.height)
        self._pixels = bytearray(panel.width)
        self._canvas = FrameBuffer(self._pixels, panel.width, 1, GS8)
        self._grid = memoryview(bytearray((self.columns + 3) // 4 * self.rows))

    def scroll(self, maze: Maze) -> "Iterator[bool]":
        """Fill the panel, then scroll for good. From then on nothing is allocated."""
        panel = self._panel
        lines = self._maze_lines(maze, Tiles(maze))
        yield from self._fill(lines)
        top = 0
        for _ in lines:
            top = (top + 1) % panel.memory_lines
            panel.put((top + panel.height - 1) % panel.memory_lines, self._pixels, True)
            panel.scroll(top)
            yield True

    def puzzle(self, maze: Maze, ends: bool, solution: bool) -> "Iterator[bool]":
        tiles = Tiles(maze, solve(maze, self._grid) if solution else None)
        if ends:
            tiles.mark_gates(0, maze.width - 1)
        above = (self._panel.height - self._painter.pixels(self.rows)) // 2
        yield from self._fill(self._maze_lines(maze, tiles), above)

    def notice(self, texts: tuple[str, ...], whole: bool) -> None:
        """Lines of text in the middle. Unless `whole`, the rest is left as it is."""
        # On a multiple of 8, so that the text is whole pages of an OLED.
        above = (self._panel.height - 8 * len(texts)) // 16 * 8
        lines = self._text_lines(texts)
        if whole:
            for _ in self._fill(lines, above):
                pass
        else:
            for y, _ in enumerate(lines):
                self._panel.put(above + y, self._pixels, False)

    def _fill(self, lines: "Iterator[None]", above: int = 0) -> "Iterator[bool]":
        """Draw the whole panel: blank lines, then `lines` while they last, then blank ones."""
        self._panel.scroll(0)
        for y in range(self._panel.height):
            if y < above or not self._next_line(lines):
                self._canvas.fill(OPEN)
            self._panel.put(y, self._pixels, False)
            yield False
        self._panel.light()

    def _next_line(self, lines: "Iterator[None]") -> bool:
        for _ in lines:  # stock firmware's next() takes no default
            return True
        return False

    def _maze_lines(self, maze: Maze, tiles: Tiles) -> "Iterator[None]":
        maze.rewind()
        self._canvas.fill(OPEN)
        left = (self._panel.width - self._painter.pixels(maze.width)) // 2
        rows: Iterator[ptr8] = (row.bits for row in maze)
        lines = tiles.lines(rows, 0, 2 * maze.width + 1)
        for repeat in self._painter.scan(lines, memoryview(self._pixels)[left:]):
            for _ in range(repeat):
                yield

    def _text_lines(self, texts: tuple[str, ...]) -> "Iterator[None]":
        for text in texts:
            for y in range(8):
                self._canvas.fill(OPEN)
                self._canvas.text(text, (self._panel.width - 8 * len(text)) // 2, -y, WALL)
                yield
