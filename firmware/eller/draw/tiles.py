"""A maze as 2h+1 lines of 2w+1 tiles: what every text style and picture is made from.

Odd lines and odd columns hold the cells. Tile t of a row's two lines is bit t of the row.
"""

from ..compat import Any, Compiler, Iterable, Iterator, Sized, as_written, const, micropython, ptr8

OPEN = const(0)
WALL = const(1)
PATH = const(2)
START = const(3)
FINISH = const(4)


@micropython.viper
def lay_walls(tile: int, count: int, out: ptr8, bits: ptr8, limit: int, cells: int):  # type: ignore[no-untyped-def]
    # It works from right to left, which lets the two counters live in viper's registers.
    tile += count
    while count:
        count -= 1
        tile -= 1
        if not (cells ^ tile) & 1:
            out[count] = cells ^ WALL  # a cell, or a post
        elif limit > tile:
            out[count] = ((bits[tile >> 3] >> (tile & 7)) & 1) ^ WALL
        else:
            out[count] = WALL


@micropython.viper
def lay_path(out: ptr8, path: ptr8, first: int, count: int, limit: int, cells: int, row: int):  # type: ignore[no-untyped-def]
    pitch = (limit + 7) >> 3 << 3
    for index in range(count):
        tile = first + index
        if tile < limit and (tile & 1 or cells):
            at = row * pitch + tile
            used = path[at >> 3] >> (at & 7)
            if tile & cells:
                # A cell is on the path if any of its four doors is.
                used |= path[at >> 3] >> ((at & 7) - 1)
                if tile + 1 < limit:
                    used |= path[(at + 1) >> 3] >> ((at + 1) & 7)
                if row:
                    used |= path[(at - pitch) >> 3] >> (at & 7)
            if used & 1:
                out[index] = PATH


class Tiles:
    """Lays the tiles of a maze. `path` is a solution as packed rows, from row `path_top` on."""

    def __init__(
        self, maze: Sized, path: ptr8 | None = None, compiler: Compiler = as_written
    ) -> None:
        self._maze = maze
        self._limit = 2 * maze.width
        self.path, self.path_top = path, 0
        self._marks: list[tuple[int, int, int]] = []  # line (negative: from the end), tile, code
        self._lay_walls = compiler(lay_walls)
        self._lay_path = compiler(lay_path)

    def mark_cells(self, start: tuple[int, int], finish: tuple[int, int]) -> None:
        for (x, y), code in ((finish, FINISH), (start, START)):
            self._marks.append((2 * y + 1, 2 * x + 1, code))

    def mark_gates(self, entrance_x: int, exit_x: int, in_border: bool = False) -> None:
        """Open the top and the bottom border. The marks go in the gaps, or the cells by them."""
        way = OPEN if self.path is None else PATH
        for border, cell, x, code in ((-1, -2, exit_x, FINISH), (0, 1, entrance_x, START)):
            self._marks.append((border, 2 * x + 1, code if in_border else way))
            self._marks.append((cell, 2 * x + 1, way if in_border else code))

    def following(self, solved: Iterable[Any]) -> Iterator[Any]:
        """Yield the rows that `solved_rows` gives, and take each one's part of the path."""
        for row, path in solved:
            self.path, self.path_top = path.rows, row.y - 1
            yield row

    def lay(self, out: ptr8, line: int, bits: ptr8, first: int, count: int) -> None:
        """Put `count` tiles of a line in `out`. `bits` is row (line - 1) // 2.

        This is the hot loop, so it does not check the sizes. `lines` does.
        """
        limit = self._limit if line else 0
        self._lay_walls(first, count, out, bits, limit, line & 1)
        if self.path is not None:
            row = ((line - 1) >> 1) - self.path_top
            self._lay_path(out, self.path, first, count, limit, line & 1, row)
        if not self._marks:  # This test is quicker than starting the loop.
            return
        for at, tile, code in self._marks:
            if at < 0 and self._maze.height:
                at += 2 * self._maze.height + 1
            if at == line and first <= tile < first + count:
                out[tile - first] = code

    def lines(self, rows: Iterable[ptr8], first: int, count: int, y: int = 0) -> Iterator[ptr8]:
        """Yield the lines from row `y`'s north wall on. If y > 0, `rows` begins at row y - 1.

        A line stays valid while the next two are made. Only the first line allocates.
        """
        buffers = [bytearray(count) for _ in range(3)]
        line, size = 2 * y, (self._limit + 7) >> 3
        for bits in rows:
            path_rows = max(1, (line + 1) >> 1) - self.path_top
            no_path = self.path is not None and len(self.path) < size * path_rows
            if len(bits) < size or no_path or first < 0 or y < 0:
                raise ValueError("these tiles are outside the rows")
            while True:
                out = buffers[line % 3]
                self.lay(out, line, bits, first, count)
                yield out
                line += 1
                if line & 1 and line > 1:
                    break
