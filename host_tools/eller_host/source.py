"""Anything that gives a maze as bands of packed rows, so that any consumer can take it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple, Self

from eller.maze import row_bytes

from .errors import EllerError
from .progress import Meter

Cell = tuple[int, int]

BAND_BYTES = 1 << 16


class Recipe(NamedTuple):
    """With the size, all that defines a generated maze."""

    seed: int
    join: float
    drop: float

    def numbers(self) -> tuple[int, int, int]:
        """As the wire and the file hold it: join and drop in 256ths."""
        return self.seed, int(self.join * 256), int(self.drop * 256)


class Ends(NamedTuple):
    start: Cell
    finish: Cell
    gates: bool = False  # the border is open above the start and below the finish


class Source(ABC):
    """`height` is None while the maze is endless. `recipe` is None for one read from text."""

    def __init__(self, width: int, height: int | None, recipe: Recipe | None) -> None:
        self.width = width
        self.height = height
        self.recipe = recipe
        self.row_bytes = row_bytes(width)
        self.band_rows = max(1, BAND_BYTES // self.row_bytes)

    def __str__(self) -> str:
        size = f"{self.width}x{self.height or 'inf'}"
        return f"{size}, seed {self.recipe.seed}" if self.recipe else size

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def cells(self) -> float:
        return self.width * (self.height or math.inf)

    @property
    def endless(self) -> bool:
        """Whether its rows never stop. Those of a file do, even if it has no height yet."""
        return self.cells == math.inf

    @abstractmethod
    def bands(self, first: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """Rows first..stop, some whole rows at a time, laid out like `eller.Row.bits`."""

    @abstractmethod
    def close(self) -> None: ...

    def metered(self, label: str, first: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """`bands`, with progress."""
        end = stop or self.height
        meter = Meter(label, end and (end - first) * self.width)
        for band in self.bands(first, stop):
            yield band
            meter.add(len(band) // self.row_bytes * self.width)

    def require_whole(self) -> int:
        """The height of a maze that has an end and, as far as a quick look tells, all its rows."""
        if self.height is None:
            raise EllerError("this needs a maze with a height, not an endless one")
        return self.height

    def corners(self) -> Ends:
        return Ends((0, 0), (self.width - 1, self.require_whole() - 1), gates=True)

    def own_ends(self) -> Ends:
        """The ends to solve between when none are asked for."""
        return self.corners()
