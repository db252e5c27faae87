"""Measures a board by the PC's clock, wire and all."""

import time
from collections.abc import Iterator

from .connection import Connection
from .streamed import Streamed, widest

_WIDTHS = (32, 1000, 100_000)
_TEXT_WIDTH = 40
_TEXT_ROWS = 100


def measure(connection: Connection, seconds: float) -> Iterator[tuple[str, str]]:
    facts = connection.greet()
    yield "firmware", f"{facts['version']}, {facts['kernel']} kernel"
    yield "widest maze", f"{widest(facts):,} columns"
    for width in _WIDTHS:
        if width <= int(facts["widest"]):
            maze = Streamed(connection, width, None, 1, None, None)
            # Rows that came while the PC loaded its checker must not count.
            while maze.y * maze.row_bytes <= int(facts["window"]):
                maze.read(maze.band_rows)
            began, first = time.monotonic(), maze.y
            while (elapsed := time.monotonic() - began) < seconds:
                maze.read(maze.band_rows)
            yield f"streamed, width {width:,}", _rate((maze.y - first) * width, elapsed)
    connection.greet()
    began, cells = time.monotonic(), 0
    while (elapsed := time.monotonic() - began) < seconds:
        connection.type(f"maze {_TEXT_WIDTH}x{_TEXT_ROWS} seed={cells}", len)
        cells += _TEXT_WIDTH * _TEXT_ROWS
    yield f"text, width {_TEXT_WIDTH}", _rate(cells, elapsed)


def _rate(cells: int, seconds: float) -> str:
    return f"{cells / seconds:,.0f} cells a second"
