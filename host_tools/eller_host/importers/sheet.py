"""What every reader of other people's mazes gives: tiles, a byte each, and how it read them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eller.draw.tiles import OPEN as OPEN
from eller.draw.tiles import WALL as WALL

from ..errors import EllerError

Codes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

# Any code above WALL is a mark. An ASCII character's is its own.
LABEL = 2  # several characters in one cell
FIRST_NAMED = 128  # from here on, what a code stands for is in `Sheet.names`
TRAILS = b"*+"  # a solution that is drawn in

MOST_GAPS = 2  # in one side of the border; more are the sign of a maze that was cut
MOST_TILES = 170_000_000  # or pixels, in a file that must be held in memory
AT_ONCE = 1 << 19  # tiles, characters or pixels


class Piece(NamedTuple):
    """Some lines of tiles, each of which is OPEN, WALL or a mark."""

    numbers: Sequence[int]  # for each line of tiles, its line in the file
    tiles: Codes


@dataclass
class Sheet:
    """A whole maze as tiles, in pieces so that it need not all be in memory."""

    form: str  # for the user: what the file was taken for
    pieces: Iterable[Piece]
    names: dict[int, str] = field(default_factory=dict)  # of marks, for the user
    unit: str = "line"  # what the pieces' numbers count, for messages
    is_whole: bool = False  # whether its file gives its size, so that an open side is no cut


def in_pieces(tiles: Codes, numbers: Sequence[int]) -> Iterator[Piece]:
    lines = max(1, AT_ONCE // tiles.shape[1])
    for top in range(0, len(tiles), lines):
        yield Piece(numbers[top : top + lines], tiles[top : top + lines])


def require_holdable(name: str, width: int, height: int, unit: str) -> None:
    if width * height > MOST_TILES:
        size = f"{width:,} by {height:,} {unit}"
        raise EllerError(f"{name} is too large: {size}, and eller reads up to {MOST_TILES:,}")
