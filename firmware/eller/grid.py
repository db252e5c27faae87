"""Mazes to walk in, at two bits a cell: a whole one, or a window on an endless one."""

from .compat import Callable, Cell, Iterator, micropython, ptr8
from .draw.tiles import Tiles
from .maze import Maze

# Steps as (dx, dy), clockwise.
UP, RIGHT, DOWN, LEFT = STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


@micropython.viper
def _keep_to_the_wall(  # type: ignore[no-untyped-def]
    at: int, finish: int, bits: ptr8, size: int, pitch: int, trail: ptr8, first: int, end: int
):
    # Walks with one hand on the wall, and toggles the doors from `first` to `end` in `trail`. A
    # dead end is left by the way in, so only the path remains. A cell has its west door's number.
    way = 0  # an index into STEPS
    while at != finish:
        if way & 1:
            step = 2 if way == 1 else -2
            door = at + 2 if way == 1 else at
        else:
            step = pitch if way else 0 - pitch
            door = at + 1 if way else at + 1 - pitch
        if door >= 0 and door < size and bits[door >> 3] >> (door & 7) & 1:
            if door >= first and door < end:
                trail[(door - first) >> 3] ^= 1 << (door & 7)
            at += step
            way += 2
        way = (way - 1) & 3  # After a step it tries to turn right, and at a wall it turns left.


class Grid:
    """Rewinds `maze` and holds all its rows, which are numbered from `top` up to `bottom`.

    `memory` lends it a buffer for them.
    """

    def __init__(self, maze: Maze, memory: bytearray | None = None) -> None:
        if maze.height is None:
            raise ValueError("an endless maze needs a Window")
        self._hold(maze, maze.height, memory)
        self.bottom = maze.height
        while not maze.done:
            maze.step(self._bits[maze.y * maze.row_bytes :])

    def row(self, y: int) -> memoryview:
        """Return a row, packed like `Row.bits`."""
        if not max(0, self.top - 1) <= y < self.bottom:
            raise IndexError("no such row")
        at = y % self._rows * self.row_bytes
        return self._bits[at : at + self.row_bytes]

    def flip(self, trail: ptr8, x: int, y: int, dx: int, dy: int) -> None:
        """Toggle a step in `trail`, which is packed like the maze."""
        door = self._door(x, y, dx, dy)
        trail[door >> 3] ^= 1 << (door & 7)

    def can_move(self, x: int, y: int, dx: int, dy: int) -> bool:
        """Return whether one step leads from this cell to another that is held."""
        if abs(dx) + abs(dy) != 1:
            raise ValueError("a step is one cell up, down, left or right")
        if not (self.holds(x, y) and self.holds(x + dx, y + dy)):
            return False
        return _is_set(self._bits, self._door(x, y, dx, dy))

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and self.top <= y < self.bottom

    def path(self, start: Cell, finish: Cell, most_steps: int = 0) -> Iterator[Cell]:
        """Yield the cells from `start` to `finish`. This needs a second copy of the maze.

        With `most_steps` it copies only the rows within that reach, and may stop short.
        In a braid it is a shortest path, and the search takes some 50 bytes for each cell.
        """
        if self.maze.braid:
            return iter(self._search(start, lambda at: at == tuple(finish), self.top, self.bottom))
        reach = most_steps or self.bottom
        rows = range(max(0, start[1] - reach), min(start[1] + reach + 1, self.bottom))
        return self._follow(self.trail(start, finish, rows), rows, start)

    def trail(self, start: Cell, finish: Cell, rows: range) -> bytearray:
        """Return the steps between two cells that lie in these rows, packed like the maze."""
        if not (self.holds(*start) and self.holds(*finish)):
            raise ValueError("the start and the finish must be in the maze")
        if self.maze.braid or not self.maze.height:
            raise ValueError("only a maze with no loops has a trail")
        trail, pitch = bytearray(len(rows) * self.row_bytes), 8 * self.row_bytes
        at, goal = (y * pitch + 2 * x for x, y in (start, finish))
        first, size = rows.start * pitch, self.bottom * pitch
        _keep_to_the_wall(at, goal, self._bits, size, pitch, trail, first, first + 8 * len(trail))
        return trail

    def tiles(self) -> Iterator[bytes]:
        """Yield 2h+1 lines of 2w+1 tiles, with 1 for a wall."""
        rows: Iterator[ptr8] = (self.row(y) for y in range(max(0, self.top - 1), self.bottom))
        for line in Tiles(self.maze).lines(rows, 0, 2 * self.width + 1, self.top):
            yield bytes(line)

    def _door(self, x: int, y: int, dx: int, dy: int) -> int:
        """Return the number of the bit that is between a cell and its neighbour."""
        return (y - (dy < 0)) % self._rows * 8 * self.row_bytes + 2 * x + (1 if dy else 1 + dx)

    def _hold(self, maze: Maze, rows: int, memory: bytearray | None = None) -> None:
        maze.rewind()
        self.maze, self.width, self.row_bytes = maze, maze.width, maze.row_bytes
        self.top = self.bottom = 0
        self._rows = rows
        size = rows * maze.row_bytes
        buffer = memory if memory and len(memory) >= size else bytearray(size)
        self._bits = memoryview(buffer)[:size]

    def _follow(self, trail: ptr8, rows: range, cell: Cell) -> Iterator[Cell]:
        """Each step is erased as it is taken, so there is only one way on."""
        while True:
            yield cell
            x, y = cell
            for dx, dy in STEPS:
                inside = y + dy in rows and 0 <= x + dx < self.width
                if inside and _is_set(trail, self._door(x, y - rows.start, dx, dy)):
                    break
            else:
                return
            self.flip(trail, x, y - rows.start, dx, dy)
            cell = x + dx, y + dy

    def _search(
        self, start: Cell, is_goal: "Callable[[Cell], bool]", top: int, bottom: int
    ) -> list[Cell]:
        if not self.holds(*start):
            return []
        came_from: dict[Cell, Cell | None] = {}
        for cell in self._spread([start], came_from, top, bottom):
            if is_goal(cell):
                return _way_to(cell, came_from)
        return []

    def _spread(
        self, cells: list[Cell], came_from: "dict[Cell, Cell | None]", top: int, bottom: int
    ) -> Iterator[Cell]:
        """Yield these cells and all that they lead to within these rows, breadth first."""
        for cell in cells:
            came_from[cell] = None
        for cell in cells:  # The list grows as the search goes on.
            yield cell
            x, y = cell
            for dx, dy in STEPS:
                ahead = (x + dx, y + dy)
                inside = top <= ahead[1] < bottom and 0 <= ahead[0] < self.width
                is_open = inside and _is_set(self._bits, self._door(x, y, dx, dy))
                if is_open and ahead not in came_from:
                    came_from[ahead] = cell
                    cells.append(ahead)


class Window(Grid):
    """`rows` rows of an endless maze, which `slide` moves down.

    In a perfect maze the only way on may lead far up, through rows that have gone. So floors are
    opened where needed, until every cell has a way down that climbs at most `climb` rows and stays
    in the window. That makes a few loops.
    """

    def __init__(self, maze: Maze, rows: int, climb: int = 2) -> None:
        if maze.height is not None or not 0 <= climb < rows:
            raise ValueError("a Window takes an endless maze, and more rows than the climb")
        self._hold(maze, rows + 1)  # The row above the top holds the top row's ceiling.
        self.climb = climb
        for _ in range(rows):
            self._add_row()

    def slide(self) -> None:
        """Drop the top row and add one. Floors may open in the top `climb` rows."""
        self.top += 1
        for y in range(self.top, self.top + self.climb):
            self._open_floors(y)
        self._add_row()

    def path(self, start: Cell, finish: Cell, most_steps: int = 0) -> Iterator[Cell]:
        """Yield a shortest path, or no cells if the two are not connected within the window."""
        return iter(self._search(start, lambda at: at == tuple(finish), self.top, self.bottom))

    def way_down(self, x: int, y: int) -> list[Cell]:
        """Return a shortest path from this cell into the next row, which must be in the window."""
        return self._search((x, y), lambda cell: cell[1] > y, max(self.top, y - self.climb), y + 2)

    def way_to_row(self, x: int, y: int, row: int) -> list[Cell]:
        """Return a shortest path from this cell into that row, however high it climbs."""
        return self._search((x, y), lambda cell: cell[1] == row, self.top, self.bottom)

    def _add_row(self) -> None:
        self.bottom += 1
        self.row(self.bottom - 1)[:] = next(self.maze).bits
        self._open_floors(self.bottom - 1)

    def _open_floors(self, y: int) -> None:
        bits, highest = self.row(y), max(self.top, y - self.climb)
        drained: dict[Cell, Cell | None] = {}  # the cells that have a way through this floor
        holes = [(x, y) for x in range(self.width) if _is_set(bits, 2 * x + 1)]
        for _ in self._spread(holes, drained, highest, y + 1):
            pass
        for x in range(self.width):
            if (x, y) not in drained:
                bits[x >> 2] |= 2 << 2 * (x & 3)
                for _ in self._spread([(x, y)], drained, highest, y + 1):
                    pass


def _way_to(goal: Cell, came_from: "dict[Cell, Cell | None]") -> list[Cell]:
    cells = [goal]
    while before := came_from[cells[-1]]:
        cells.append(before)
    cells.reverse()
    return cells


def _is_set(bits: ptr8, at: int) -> bool:
    return bits[at >> 3] >> (at & 7) & 1 == 1
