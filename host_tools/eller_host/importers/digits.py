"""Mazes with one line for each row and one hex digit for each cell, alone or in a terminal log."""

import re
from collections.abc import Iterator
from itertools import groupby, islice

import numpy as np

from eller.digits import EAST, NORTH, SOUTH, WEST

from ..errors import Advice, EllerError, Unclear
from .sheet import AT_ONCE, WALL, Codes, Piece, Sheet
from .text.lines import Line, Lines

_ROW = re.compile(r"[0-9a-fA-F]+")
_TOP_ROW = re.compile(r"[89a-fA-F]([0-9a-fA-F]*[2367abefABEF])?")  # with a wall at each side
_DRAWING = re.compile(r"\+--|##|──|_\|")
_VALUES = bytes.maketrans(b"0123456789abcdefABCDEF", bytes([*range(16), *range(10, 16)]))


def has_digits(head: list[Line]) -> bool:
    first_row = next((text for _, text in head if _ROW.fullmatch(text)), "")
    return bool(_TOP_ROW.fullmatch(first_row)) and not any(_DRAWING.search(t) for _, t in head)


def read_digits(lines: Lines, name: str, nth: int | None) -> Sheet:
    """Read the only run of rows in `lines`, or else the `nth`, counted from 1."""
    groups = groupby(lines, lambda line: bool(_ROW.fullmatch(line[1])))
    mazes = (rows for are_rows, rows in groups if are_rows)

    def pieces() -> Iterator[Piece]:
        for count, rows in enumerate(mazes, 1):
            if count == (nth or 1):
                yield from _tiles(rows, name)
                if nth is None and (more := sum(1 for _ in mazes)):
                    raise EllerError(f"{name} holds {1 + more} mazes", Advice.PICK_A_MAZE)
                return
        raise EllerError(f"{name} has no maze number {nth}: it holds {count}")

    return Sheet("hex digits", pieces())


def _tiles(rows: Iterator[Line], name: str) -> Iterator[Piece]:
    some, above = [next(rows)], None
    width = len(some[0][1])
    while some:
        for number, text in some:
            if len(text) != width:
                raise Unclear(name, number, f"it has {len(text)} digits, and the first row {width}")
        data = "".join(text for _, text in some).encode().translate(_VALUES)
        cells = np.frombuffer(data, np.uint8).reshape(-1, width)
        north, east, south, west = (cells & side > 0 for side in (NORTH, EAST, SOUTH, WEST))
        if above is None:
            above = north[0]
            yield Piece([some[0][0]], _lines_of_walls(north))
        differs = north != np.vstack((above, south[:-1]))
        differs[:, 1:] |= west[:, 1:] != east[:, :-1]
        if differs.any():
            y, x = np.argwhere(differs)[0]
            raise Unclear(name, some[y][0], f"digit {x + 1} and its neighbour differ about a wall")
        tiles = np.zeros((2 * len(some), 2 * width + 1), np.uint8)
        tiles[::2, :-1:2], tiles[::2, -1] = west, east[:, -1]
        tiles[1::2] = _lines_of_walls(south)
        yield Piece([number for number, _ in some for _ in range(2)], tiles)
        some, above = list(islice(rows, max(1, AT_ONCE // width))), south[-1]


def _lines_of_walls(walls: np.ndarray) -> Codes:
    tiles = np.full((len(walls), 2 * walls.shape[1] + 1), WALL, np.uint8)
    tiles[:, 1::2] = walls
    return tiles
