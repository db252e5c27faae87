"""What an output format is made of."""

from collections.abc import Callable
from typing import BinaryIO, NamedTuple

from .view import View

_MOST_BYTES = 2e9


class Format(NamedTuple):
    write: Callable[[View, BinaryIO], None]
    excess: Callable[[View], str | None]  # the output's size in words, if too large to be of use
    small: bool = False  # an endless maze would outgrow it before it could be closed


def excess_bytes(size: float) -> str | None:
    return f"{size / 1e9:,.1f} GB" if size > _MOST_BYTES else None
