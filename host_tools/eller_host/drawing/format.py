"""What an output format is made of."""

from collections.abc import Callable, Collection
from typing import BinaryIO, NamedTuple

from .view import View

_MOST_BYTES = 2e9


class Format(NamedTuple):
    """All that is known about one output format. Only `write` must be given."""

    write: Callable[[View, BinaryIO], None]
    # Returns the output's size in words if it would be too large to be of use, and else None.
    size_if_too_large: Callable[[View], str | None] = lambda view: None
    # Whether an endless maze is refused, as it would outgrow the format before it was closed.
    refuses_endless: bool = False
    # Raises an EllerError for anything else that it cannot draw, before any row is read.
    check: Callable[[View], None] = lambda view: None
    # Those of style, cell, wall, colors, paper, band, corridor and outline that have an effect.
    options: Collection[str] = ()
    # Whether it is made of strokes. They can have real lengths, but cannot show a solid tile.
    is_vector: bool = False


def gigabytes_if_too_many(size: float) -> str | None:
    """Return `size` bytes in words, if that is more than any file should have."""
    return f"{size / 1e9:,.1f} GB" if size > _MOST_BYTES else None
