"""Maze, and the Row that it yields. Every value is checked here, as the kernel checks none."""

from .compat import Any, Compiler, as_written, const, ptr8
from .core import kernel, recipe
from .core.recipe import checked, whole

MAX_WIDTH = const(4_000_000)
MAX_HEIGHT = 1 << 40

_FIXED = ("width", "row_bytes", "recipe", "seed", "join", "drop")
_ROW_COST = const(16)  # Starting a row takes about as long as this many cells.


def row_bytes(width: int) -> int:
    return (width + 3) >> 2


def widest(size: int) -> int:
    """Return how many columns fit in `size` bytes, at four bits each."""
    return size // 2 * 4


def _writable_size(buffer: ptr8) -> int:
    """Return its length, or refuse it: viper would write even into bytes or a str."""
    try:
        if len(buffer):
            buffer[0] = buffer[0]
    except TypeError:
        raise TypeError("the buffer must be writable, like a bytearray") from None
    return len(buffer)


class _MayBeBraided:
    """Makes `Maze(..., braid=P)` give a Braid."""

    braid = 0.0

    def __new__(cls, *arguments: Any, braid: float = 0, **options: Any) -> Any:
        if braid == 0:
            return object.__new__(cls)
        from .braid import Braid  # Until it is needed, its room is left for wider mazes.

        return Braid(cls(*arguments, **options), braid, options.get("memory"), Row)


class Maze(_MayBeBraided):
    """An iterator over the rows of a perfect maze. With no height it is endless.

    `winding` chooses join and drop so that solutions cross the middle.
    `braid` opens that share of the dead ends, and gives a Braid in place of a Maze.
    `memory` lends a buffer of at least two rows' bytes to work in.
    """

    SLICE = 8192  # cells between returns to bytecode: 16 ms in viper on a Pico

    def __init__(
        self,
        width: int,
        height: int | None = None,
        seed: int | str | None = None,
        join: float | None = None,
        drop: float | None = None,
        *,
        winding: bool = False,
        braid: float = 0,
        memory: memoryview | None = None,
        compiler: Compiler = as_written,
    ) -> None:
        self._says_its_seed = seed is None or isinstance(seed, str)
        self.width = width = whole("width", width, 1, MAX_WIDTH)
        self._height = None if height is None else whole("height", height, 1, MAX_HEIGHT)
        if winding:
            if join is not None or drop is not None:
                raise ValueError("winding chooses join and drop, so leave them out")
            join, drop = recipe.winding(width, self._height)
        self.recipe = checked(seed, join, drop)
        self.seed, self.join, self.drop = self.recipe
        self.row_bytes = row_bytes(width)
        self._state, self._bits = self._allocate(memory)
        self._row = Row(self, self._bits)
        self._work = kernel.new_work(width, self.seed, self.SLICE)
        self._compiler = compiler
        self._advance = compiler(kernel.advance)
        self.rewind()

    def __setattr__(self, name: str, value: object) -> None:
        if name in _FIXED and hasattr(self, name):
            raise AttributeError(f"{name} is fixed: make a new Maze")
        object.__setattr__(self, name, value)

    def __str__(self) -> str:
        return f"{self.width}x{self.height or 'inf'} {self.recipe.words()}"

    def __iter__(self) -> "Maze":
        return self

    def __next__(self) -> "Row":
        if len(self._bits) != self.row_bytes:
            raise ValueError("the row's bits have been resized")
        self._row.bits = self._bits
        while not self._advance(self._work, self._state, self._bits, 1):
            if self.done:
                raise StopIteration
        return self._row

    @property
    def height(self) -> int | None:
        """None while the maze is endless. It can be set to any row that is still to come."""
        return self._height

    @height.setter
    def height(self, height: int | None) -> None:
        if height != self._height:
            if self._min_height() > (self._height or MAX_HEIGHT):
                raise ValueError("the maze is closed: rewind it first")
            if height is not None:
                height = whole("height", height, self._min_height(), MAX_HEIGHT)
            self._height = height
            kernel.set_rows(self._work, self.y, (height or MAX_HEIGHT) - 1)

    @property
    def y(self) -> int:
        """The number of the next row."""
        return kernel.next_row(self._work)

    @property
    def done(self) -> bool:
        return kernel.is_done(self._work)

    def step(self, buffer: ptr8) -> int:
        """Work for one slice, put packed rows at the start of `buffer`, and return how many.

        A very wide row returns 0 until it is whole.
        """
        size = self.row_bytes
        rows = min(_writable_size(buffer) // size, self._rows_per_step())
        if not rows or len(self._bits) != size:
            raise ValueError("the buffer is smaller than a row")
        if self.width <= self.SLICE:
            return self._advance(self._work, self._state, buffer, rows)
        # Half a row is kept here, as the next call may bring another buffer.
        rows = self._advance(self._work, self._state, self._bits, 1)
        if rows:
            self._compiler(kernel.copy)(buffer, self._bits, size)
        return rows

    def finish(self) -> None:
        """Make the next row the last, which closes the maze."""
        if not self.done:
            self.height = min(self._min_height(), self._height or MAX_HEIGHT)

    def checkpoint(self) -> tuple[int, bytes]:
        """Return the next row's number and the sets, which is all that `restore` needs."""
        if kernel.in_mid_row(self._work):
            raise ValueError("no checkpoint in the middle of a row")
        return self.y, bytes(self._state)

    def restore(self, y: int, state: bytes | ptr8) -> None:
        """Continue from a checkpoint of a maze with this width, seed, join and drop."""
        y = whole("the checkpoint's row", y, 0, (self.height or MAX_HEIGHT) - 1)
        if len(state) != self.row_bytes:
            raise ValueError(f"a checkpoint of this width has {self.row_bytes} bytes")
        nesting: Any = self._compiler(kernel.nesting)  # It only reads, so bytes are safe.
        depth = first = 0
        while depth >= 0 and first < self.width:
            depth = nesting(state, first, min(first + self.SLICE, self.width), depth)
            first += self.SLICE
        padding = state[-1] >> 2 * ((self.width - 1) % 4 + 1)
        if depth or padding or (y == 0 and any(state)):
            raise ValueError("not a checkpoint: its sets do not pair up")
        self._state[:] = state
        self._start_at(y)

    def rewind(self) -> None:
        """Go back to the first row."""
        self._compiler(kernel.clear)(self._state, self.row_bytes)
        self._start_at(0)

    def show(self, style: str = "lines", ends: bool = False, solution: bool = False) -> None:
        """Print the maze, as `lines`, `blocks` or `digits`, then any seed that was no number."""
        from .draw.text import print_maze  # Until it is needed, its room is left for wider mazes.

        print_maze(self, style, ends, solution)
        if self._says_its_seed:
            print(self)

    def _allocate(self, memory: memoryview | None) -> tuple[memoryview, ptr8]:
        """Return a buffer for the sets, and one for a row."""
        size = self.row_bytes
        if memory is None:
            return memoryview(bytearray(size)), bytearray(size)
        if _writable_size(memory) < 2 * size:
            raise ValueError(f"too wide: the widest that fits is {widest(len(memory))}")
        return memory[:size], memory[size : 2 * size]

    def _rows_per_step(self) -> int:
        return self.SLICE // (self.width + _ROW_COST) or 1

    def _min_height(self) -> int:
        return self.y + 1 + kernel.in_mid_row(self._work)

    def _start_at(self, y: int) -> None:
        _, join, drop = self.recipe.numbers()
        kernel.restart(self._work, join, drop)
        kernel.set_rows(self._work, y, (self.height or MAX_HEIGHT) - 1)


class _Place:
    """What a copied Row remembers of its maze."""

    def __init__(self, width: int, y: int, done: bool) -> None:
        self.width, self.y, self.done = width, y, done


class Row:
    """The row just made. A maze yields the same Row every time: `copy` it to keep it.

    Bit 2x of `bits` is set where cell x is open to the west, bit 2x+1 to the south.
    """

    def __init__(self, maze: Maze | _Place, bits: ptr8) -> None:
        self._maze = maze
        self.bits = bits

    def __len__(self) -> int:
        return self._maze.width

    @property
    def y(self) -> int:
        return self._maze.y - 1

    @property
    def last(self) -> bool:
        return self._maze.done

    def copy(self) -> "Row":
        """Return a row that does not change when the maze moves on."""
        return Row(_Place(self._maze.width, self._maze.y, self._maze.done), bytearray(self.bits))

    def wall_west(self, x: int) -> bool:
        return self._wall(x, 0)

    def wall_south(self, x: int) -> bool:
        return self._wall(x, 1)

    def wall_east(self, x: int) -> bool:
        return self._wall(x, 2)

    def _wall(self, x: int, side: int) -> bool:
        width = self._maze.width
        if not 0 <= x < width:
            raise IndexError("no such column")
        at = 2 * x + side
        return at == 2 * width or not self.bits[at >> 3] >> (at & 7) & 1
