"""Turns lines of tiles into lines of pixels, a tile code a byte, for panels and pictures."""

from ..compat import Compiler, Iterator, as_written, const, micropython, ptr8

# What a palette colours, in the order of the tile codes.
PARTS = ("background", "wall", "path", "start", "finish")

# tiles.py's codes, which viper needs as literals.
_OPEN = const(0)
_PATH = const(2)

# A path is narrower than its passage, so a row of cells has two kinds of pixel line.
_WALLS = const(0)
_MARGIN = const(1)
_CORE = const(2)


@micropython.viper
def paint(  # type: ignore[no-untyped-def]
    out: ptr8, tiles: ptr8, beside: ptr8, count: int, cell: int, wall: int, margin: int, kind: int
):
    # `beside` is the line of walls that a margin touches.
    x = 0
    for index in range(count):
        core = tiles[index]
        left = core
        right = core
        if core == _PATH:
            if kind == _MARGIN and beside[index] != _PATH:
                core = _OPEN
            if index & 1:
                if kind != _CORE or tiles[index - 1] != _PATH:
                    left = _OPEN
                if kind != _CORE or tiles[index + 1] != _PATH:
                    right = _OPEN
        if index & 1:
            stop = x + cell - margin
            for _ in range(margin):
                out[x] = left
                out[x + cell - margin] = right
                x += 1
            while x < stop:
                out[x] = core
                x += 1
            x += margin
        else:
            for _ in range(wall):
                out[x] = core
                x += 1


class Painter:
    """Paints passages `cell` pixels wide between walls `wall` pixels wide."""

    def __init__(self, cell: int, wall: int, compiler: Compiler = as_written) -> None:
        if min(cell, wall) < 0:
            raise ValueError("a width cannot be negative")
        self.cell = cell
        self.wall = wall
        self._paint = compiler(paint)

    def pixels(self, cells: int) -> int:
        return cells * (self.cell + self.wall) + self.wall

    def cells(self, pixels: int) -> int:
        return (pixels - self.wall) // (self.cell + self.wall)

    def scan(self, lines: Iterator[ptr8], out: ptr8) -> Iterator[int]:
        """Paint each pixel line into `out`, and yield how many times it repeats."""
        cell, wall = self.cell, self.wall
        margin = cell // 3
        above = next(lines)
        count = len(above)
        if not count & 1:
            raise ValueError("a line must end with a wall's tile")
        if len(out) < self.pixels(count // 2):
            raise ValueError("the line buffer is too short")
        out[0] = 0  # This refuses a read-only buffer, which viper would write into.
        self._paint(out, above, above, count, cell, wall, margin, _WALLS)
        yield wall
        for cells in lines:
            below = next(lines)
            if not len(cells) == len(below) == count:
                raise ValueError("the lines differ in length")
            if margin:
                self._paint(out, cells, above, count, cell, wall, margin, _MARGIN)
                yield margin
            self._paint(out, cells, cells, count, cell, wall, margin, _CORE)
            yield cell - 2 * margin
            if margin:
                self._paint(out, cells, below, count, cell, wall, margin, _MARGIN)
                yield margin
            self._paint(out, below, below, count, cell, wall, margin, _WALLS)
            yield wall
            above = below
