"""The model that every layer shares: a maze as a source of packed rows, and its ends."""

import math
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from eller.compat import ptr8
from eller.core.recipe import Recipe as Recipe
from eller.core.rows import MAX_HEIGHT, row_bytes
from eller.draw.pixels import PARTS

from .errors import EllerError
from .progress import SILENT, Meter, Reporter

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Cell = tuple[int, int]

BAND_BYTES = 1 << 16
_ROW_EFFORT = 8  # starting a row costs a loop about as much as this many cells
_BLOCK_BYTES = 4096  # this and the next are fixed by the .eller format
_CHECKPOINT_ROWS = 64

# The default colour of each tile code, in the order of the codes.
COLORS = dict(zip(PARTS, ("#ffffff", "#000000", "#f08c00", "#12a150", "#d92b2b"), strict=True))


class Ends(NamedTuple):
    start: Cell
    finish: Cell
    gates: bool = False  # the border is open above the start and below the finish


class Imported(NamedTuple):
    """What only a maze from another program's file has."""

    assumed: str = ""  # how its file was read, in words
    cut: str = ""  # why it seems not to be whole, in words
    goals: Sequence[Cell] = ()  # the finishes that it marks
    has_ends: bool = False  # whether its file shows ends of its own, even unclear ones
    gaps: Sequence[tuple[int, int]] = ()  # in the border, as x and y among 2w+1 by 2h+1 tiles
    tile_map: bool = False  # whether each cell is a tile, which is open or solid
    solid_cells: int = 0  # how many of a tile map's cells are solid


NOT_IMPORTED = Imported()


class Strip(NamedTuple):
    """Packed rows of `width` columns from `x` on, which is a multiple of 4."""

    x: int
    width: int
    rows: bytes


def whole_numbers(name: str, values: Iterable[Any], count: int) -> tuple[int, ...]:
    """Return `count` of `values` as plain ints, which NumPy's are not, or refuse `name`."""
    try:
        numbers = tuple(map(operator.index, values))
    except TypeError:
        numbers = ()
    if len(numbers) != count:
        raise EllerError(f"{name} must be {count} whole number{'s' if count > 1 else ''}")
    return numbers


def effort(width: int, rows: float) -> float:
    """Return the work of a loop over these rows, in cells. `jit.compiled` decides by it."""
    return (width + _ROW_EFFORT) * rows


def block_rows(width: int) -> int:
    """Return how many rows share one checksum in an .eller file."""
    return max(1, _BLOCK_BYTES // row_bytes(width))


def group_rows(width: int) -> int:
    """Return how many rows lie between two checkpoints. It is a whole number of blocks."""
    return math.ceil(_CHECKPOINT_ROWS / block_rows(width)) * block_rows(width)


class Source(ABC):
    """A maze that gives its rows in bands, so that any consumer can take it.

    `width` and `height` are in cells, and the height is None while the maze is endless. `recipe` is
    its seed, join and drop, or None if eller did not generate it.
    """

    braid = 0.0  # the share of its dead ends that were opened, which makes loops
    jobs = 1  # how many cores `rows_again` can keep busy
    imported = NOT_IMPORTED

    def __init__(self, width: int, height: int | None, recipe: Recipe | None) -> None:
        self.width = width
        self.height = height
        self.recipe = recipe
        self.row_bytes = row_bytes(width)
        self.band_rows = max(1, BAND_BYTES // self.row_bytes)

    def __str__(self) -> str:
        parts = [f"{self.width}x{self.height or 'inf'}"]
        parts += [word.replace("=", " ") for word in self.words()]
        return ", ".join(parts)

    def words(self) -> list[str]:
        """Return the fewest words that make it again, as they are typed at a board."""
        words = self.recipe.words(self.width, self.height) if self.recipe else []
        return [*words, f"braid={self.braid:.3f}"] if self.braid else words

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def assumed(self) -> str:
        return self.imported.assumed

    @property
    def plain(self) -> "Source":
        """The source that this one was braided from as it is read, or else itself."""
        return self

    @property
    def cells(self) -> float:
        return self.width * (self.height or math.inf)

    @property
    def effort(self) -> float:
        return effort(self.width, self.cells / self.width)

    @property
    def endless(self) -> bool:
        """Whether its rows never stop. Those of a file do, even if it has no height yet."""
        return self.cells == math.inf

    @abstractmethod
    def bands(self, first: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """Yield the rows from `first` up to `stop`, some at a time, packed like `eller.Row.bits`.

        Each call is a pass of its own, which other passes and threads do not disturb.
        """

    def close(self) -> None:  # noqa: B027
        """Release any file, port or thread that it holds."""

    def span(self, first: int, stop: int | None) -> tuple[int, int | None]:
        """Clip the rows from `first` up to `stop` to the maze. An empty range gives (0, 0)."""
        first, stop = operator.index(first), None if stop is None else operator.index(stop)
        if first < 0 or (stop or 0) < 0:
            raise EllerError("rows are counted from 0")
        if self.height is not None:
            stop = self.height if stop is None else min(stop, self.height)
        return (0, 0) if stop is not None and stop <= first else (first, stop)

    def metered(
        self, label: str, first: int = 0, stop: int | None = None, reporter: Reporter = SILENT
    ) -> Iterator[bytes]:
        """Yield `bands` from `first` up to `stop`, and tell `reporter` of it under `label`."""
        begin, end = self.span(first, stop)
        meter = Meter(label, end and (end - begin) * self.width, 0, reporter)
        for band in self.bands(first, stop):
            yield band
            meter.add(len(band) // self.row_bytes * self.width)

    def copy_into(
        self, grid: ptr8, reporter: Reporter, check: Callable[[bytes], object] | None = None
    ) -> ptr8:
        """Fill `grid` with all the rows, and return it.

        `check` is given each band first, and `reporter` hears of progress.
        """
        at = 0
        for band in self.metered("verifying" if check else "reading", reporter=reporter):
            if check:
                check(band)
            grid[at : at + len(band)] = band
            at += len(band)
        return grid

    def rows_again(self, span: range, state: bytes) -> bytes:
        """Return the rows in `span` again, after a pass. `state` is their checkpoint."""
        return b"".join(self.bands(span.start, span.stop))

    def strips(
        self, x: int, width: int, first: int, stop: int | None, reporter: Reporter
    ) -> Iterator[Strip]:
        """Yield the rows from `first` up to `stop`, with at least `width` columns from `x` on.

        `reporter` hears of progress. A source that can skip the other columns overrides this.
        """
        for band in self.metered("drawing", first, stop, reporter):
            yield Strip(0, self.width, band)

    def window(
        self, x: int, y: int, width: int, height: int, *, reporter: Reporter = SILENT
    ) -> bytes:
        """Return the packed rows of the `width` by `height` cells whose top left is `x`, `y`.

        Its first column may be open to the west. `reporter` hears of progress.
        """
        x, y, width, height = whole_numbers("a window", (x, y, width, height), 4)
        across = 0 <= x < x + width <= self.width
        if not (across and 0 <= y < y + height <= (self.height or MAX_HEIGHT)):
            raise EllerError(f"the window is not all inside the maze ({self}), or is empty")
        rows, mask = [], (1 << 2 * width) - 1
        for strip in self.strips(x, width, y, y + height, reporter):
            skipped, shift = divmod(x - strip.x, 4)
            size = row_bytes(shift + width)
            for at in range(skipped, len(strip.rows), row_bytes(strip.width)):
                bits = int.from_bytes(strip.rows[at : at + size], "little") >> 2 * shift & mask
                rows.append(bits.to_bytes(row_bytes(width), "little"))
        return b"".join(rows)

    def check_whole(self, reporter: Reporter) -> None:
        """Raise a BadMaze if rows are plainly missing. `reporter` hears of any search for them."""
        return

    def require_whole(self, reporter: Reporter = SILENT) -> int:
        """Return the height, or raise if it is endless or fails `check_whole` with `reporter`."""
        self.check_whole(reporter)
        if self.height is None:
            raise EllerError("this needs a maze with a height, not an endless one")
        return self.height

    def solid(self, first: int, stop: int) -> "NDArray[np.bool_]":
        """Return which tiles of a tile map are walls, in the rows from `first` up to `stop`."""
        raise NotImplementedError

    def is_solid(self, cell: Cell) -> bool:
        """Return whether `cell` is a wall tile of a tile map."""
        return self.imported.tile_map and bool(self.solid(cell[1], cell[1] + 1)[0, cell[0]])

    def corners(self) -> Ends:
        """Return the top left and the bottom right as ends."""
        return Ends((0, 0), (self.width - 1, self.require_whole() - 1), gates=True)

    def own_ends(self) -> Ends:
        """Return the ends to solve between when none are asked for."""
        return self.corners()
