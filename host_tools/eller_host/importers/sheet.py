"""What every reader of other people's mazes gives: tiles, a byte each, and how it read them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from eller.draw.tiles import OPEN as OPEN
from eller.draw.tiles import WALL as WALL

from ..errors import EllerError

Codes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

# Any code above WALL is a mark. An ASCII character's is its own.
LABEL = 2  # several characters in one cell
FAINT = 3  # a trace of colour, which is too weak to be an end
FIRST_NAMED = 128  # from here on, what a code stands for is in `Sheet.names`
TRAILS = b"*+"  # a solution that is drawn in

LINES_OF_ONE_ROW = 3
MOST_GAPS = 2  # in one side of the border; more are the sign of a maze that was cut
MOST_TILES = 170_000_000  # or pixels, in a file that must be held in memory
AT_ONCE = 1 << 19  # tiles, characters or pixels


@dataclass
class Sheet:
    """A whole maze as tiles, in pieces so that it need not all be in memory."""

    form: str  # for the user: what the file was taken for
    pieces: Iterable[Codes]  # some lines at a time of tiles that are OPEN, WALL or a mark
    names: dict[int, str] = field(default_factory=dict)  # of marks, for the user
    # The lines round it, which may give its size or its ends. They may be added as it is read.
    notes: list[str] = field(default_factory=list)
    has_plain_coordinates: bool = False  # whether its format has them as cells' x and y, from 0
    doubt: str = ""  # why the corners may not be its ends, even if its tiles show no others


def in_pieces(tiles: Codes) -> list[Codes]:
    return np.array_split(tiles, min(len(tiles), tiles.size // AT_ONCE + 1))


def require_holdable(name: str, width: int, height: int, unit: str) -> None:
    if width * height > MOST_TILES:
        size = f"{width:,} by {height:,} {unit}"
        raise EllerError(f"{name} is too large: {size}, and eller reads up to {MOST_TILES:,}")
