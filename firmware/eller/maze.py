"""Maze, and the Row that it yields. Every value is checked here, as the kernel checks none."""

from .compat import Any, Compiler, Iterator, as_written, ptr8
from .core import kernel
from .core.recipe import chance, chances, checked
from .core.rows import MAX_HEIGHT, SLICE, RowMaker, checked_size, row_bytes, widest

_FIXED = ("width", "row_bytes", "recipe", "seed", "join", "drop", "braid")


class Maze:
    """An iterator over the rows of a perfect maze. With no height it is endless.

    With no join and no drop, they are chosen so that solutions cross the middle, unless `winding`
    is False.
    `braid` opens that share of the dead ends, which makes loops.
    `memory` lends a buffer of at least two rows' bytes to work in.
    """

    SLICE = SLICE

    def __init__(
        self,
        width: int,
        height: int | None = None,
        seed: int | str | None = None,
        join: float | None = None,
        drop: float | None = None,
        *,
        winding: bool | None = None,
        braid: float = 0,
        memory: memoryview | None = None,
        compiler: Compiler = as_written,
    ) -> None:
        size = checked_size(width, height)
        self.width, self.row_bytes = size[0], row_bytes(size[0])
        if join is None and drop is None:
            join, drop = chances(size[0], size[1], winding)
        elif winding:
            raise ValueError("winding chooses join and drop, so leave them out")
        self.seed, self.join, self.drop = self.recipe = checked(seed, join, drop)
        self.braid = chance("braid", braid)
        self._says_its_seed = seed is None or isinstance(seed, str) or self.braid > 0
        sets, self._bits = _sets_and_row(self.row_bytes, memory)
        self._copy = compiler(kernel.copy)
        self._plain = RowMaker(size, self.recipe, sets, self.SLICE, compiler)
        self._rows: RowMaker | braiding.Braid = self._plain  # noqa: F821
        if self.braid:
            from . import braid as braiding  # Until it is needed, its room is left for wider mazes.

            self._rows = braiding.Braid(self._plain, self.braid, memory)
        self._row = Row(self.width, self._bits, 0, False)

    def __setattr__(self, name: str, value: object) -> None:
        if name in _FIXED and hasattr(self, name):
            raise AttributeError(f"{name} is fixed: make a new Maze")
        object.__setattr__(self, name, value)

    def __str__(self) -> str:
        size = f"{self.width}x{self.height or 'inf'}"
        braid = [f"braid={self.braid:.3f}"] if self.braid else []
        return " ".join([size] + self.recipe.words(self.width, self.height) + braid)

    def __iter__(self) -> "Maze":
        return self

    def __next__(self) -> "Row":
        if not self._make_row():
            raise StopIteration
        return self._row.copy()

    def reused_rows(self) -> "Iterator[Row]":
        """Yield the rows with no allocation: it is one Row, which is valid until the next."""
        while self._make_row():
            yield self._row

    @property
    def height(self) -> int | None:
        """None while the maze is endless. It can be set to any row that is still to come."""
        return self._plain.height

    @height.setter
    def height(self, height: int | None) -> None:
        if height != self.height:
            self._plain.set_height(height)

    @property
    def y(self) -> int:
        """The number of the next row."""
        return self._rows.y

    @property
    def done(self) -> bool:
        return self._rows.done

    def step(self, buffer: ptr8) -> int:
        """Work for one slice, put packed rows at the start of `buffer`, and return how many.

        A very wide row returns 0 until it is whole.
        """
        size = self.row_bytes
        rows = min(_writable_size(buffer) // size, self._plain.rows_per_step)
        if not rows or len(self._bits) != size:
            raise ValueError("the buffer is smaller than a row")
        if self.width <= self.SLICE and not self.braid:
            return self._plain.advance(buffer, rows)
        # Half a row is kept here, as the next call may bring another buffer.
        rows = self._rows.advance(self._bits, 1)
        if rows:
            self._copy(buffer, self._bits, size)
        return rows

    def finish(self) -> None:
        """Make the next row the last, which closes the maze."""
        self.height = min(self._plain.least_height(), self.height or MAX_HEIGHT)

    def checkpoint(self) -> tuple[int, bytes]:
        """Return the next row's number and the sets, which is all that `restore` needs."""
        return self.y, bytes(self._with_checkpoints().sets_between_rows())

    def copy_sets(self, buffer: ptr8) -> None:
        """Put a checkpoint's sets in `buffer`, which is as long as a row. It allocates nothing."""
        buffer[:] = self._with_checkpoints().sets_between_rows()

    def restore(self, y: int, state: bytes | ptr8) -> None:
        """Continue from a checkpoint of a maze with this width, seed, join and drop."""
        self._with_checkpoints().restore(y, state)

    def rewind(self) -> None:
        """Go back to the first row."""
        self._rows.rewind()

    def show(self, style: str = "lines", ends: bool = False, solution: bool = False) -> None:
        """Print the maze, as `lines`, `blocks` or `digits`, then any seed that was no number."""
        from .draw.text import print_maze  # Until it is needed, its room is left for wider mazes.

        print_maze(self, style, ends, solution)
        if self._says_its_seed:
            print(self)

    def tiles(self, ends: bool = False, solution: bool = False) -> Iterator[bytes]:
        """Yield 2h+1 lines of 2w+1 tiles: 0 is open, 1 a wall, 2 the path, 3 and 4 the ends."""
        from .draw.picture import tile_lines

        return map(bytes, tile_lines(self, ends, solution))

    def draw(self, display: Any, x: int = 0, y: int = 0, **options: Any) -> None:
        """Draw the maze on a `framebuf`. The `options` are those of `draw` in draw/picture.py."""
        from .draw.picture import draw

        draw(self, display, x, y, **options)

    def _make_row(self) -> bool:
        """Put the next row in `_row`, and return whether there was one."""
        rows, bits = self._rows, self._bits
        if len(bits) != self.row_bytes:
            raise ValueError("the row's bits have been resized")
        while not rows.advance(bits, 1):
            if rows.done:
                return False
        self._row.y, self._row.last = rows.y - 1, rows.done
        return True

    def _with_checkpoints(self) -> RowMaker:
        if self.braid:
            raise ValueError("a braid has no checkpoints")
        return self._plain


class Row:
    """One row of a maze. `y` is its number, and `last` says whether it closes the maze.

    Bit 2x of `bits` is set where cell x is open to the west, bit 2x+1 to the south.
    """

    def __init__(self, width: int, bits: ptr8, y: int, last: bool) -> None:
        self._width, self.bits, self.y, self.last = width, bits, y, last

    def __len__(self) -> int:
        return self._width

    def copy(self) -> "Row":
        return Row(self._width, bytearray(self.bits), self.y, self.last)

    def wall_west(self, x: int) -> bool:
        return self._wall(x, 0)

    def wall_south(self, x: int) -> bool:
        return self._wall(x, 1)

    def wall_east(self, x: int) -> bool:
        return self._wall(x, 2)

    def _wall(self, x: int, side: int) -> bool:
        if not 0 <= x < self._width:
            raise IndexError("no such column")
        at = 2 * x + side
        return at == 2 * self._width or not self.bits[at >> 3] >> (at & 7) & 1


def _sets_and_row(size: int, memory: memoryview | None) -> tuple[memoryview, ptr8]:
    """Return two buffers of `size` bytes: new ones, or the first of `memory`."""
    if memory is None:
        return memoryview(bytearray(size)), bytearray(size)
    if _writable_size(memory) < 2 * size:
        raise ValueError(f"too wide: the widest that fits is {widest(len(memory))}")
    return memory[:size], memory[size : 2 * size]


def _writable_size(buffer: ptr8) -> int:
    """Return its length, or refuse it: viper would write even into bytes or a str."""
    try:
        if len(buffer):
            buffer[0] = buffer[0]
    except TypeError:
        raise TypeError("the buffer must be writable, like a bytearray") from None
    return len(buffer)
