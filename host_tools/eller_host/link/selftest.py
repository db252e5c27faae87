"""What only a real board can tell, as short reports: whether it is right, and how fast."""

import platform
import re
import time
from binascii import crc32
from collections.abc import Callable, Iterator
from typing import NamedTuple

from eller import __version__
from eller.core.recipe import DROP, JOIN

from ..errors import BadMaze, EllerError
from ..sources.generated import generate
from ..sources.producer import Cursor
from .connection import Connection
from .streamed import Streamed, widest

# Width, height, seed, join and drop, with the CRC-32 of the rows that every release makes.
_PINNED = {
    (40, 20, 7, JOIN, DROP): 0x586EBCC8,
    (333, 77, 0, JOIN, DROP): 0x617638DA,
    (9001, 3, 2**32 - 1, JOIN, DROP): 0x765C6C5F,
    (64, 64, 123456789, 0.9, 0.1): 0xD6A5063C,
}
_STALL_SECONDS = 3.0  # several times what makes a board's USB write come back short
_UART_SHARE = 4  # through a small window, mazes are this many times smaller
_USB_WINDOW = 8192  # or more
_MEASURED_WIDTHS = (32, 1000, 100_000)
_TEXT_WIDTH, _TEXT_ROWS = 40, 100


class Result(NamedTuple):
    verdict: str  # ok, FAIL, or nothing for a plain fact
    name: str
    text: str


class _Failed(Exception):
    pass


def _rest_of(cursor: Cursor) -> bytes:
    return b"".join(iter(lambda: cursor.read(cursor.maze.band_rows), b""))


def _same_as_the_pcs(maze: Streamed, rows: bytes, first: int = 0) -> None:
    if rows != b"".join(generate(maze.width, maze.height, *maze.recipe).bands(first)):
        raise _Failed(f"{maze} differs from the PC's")
    if maze.repairs:
        raise _Failed(f"{maze} is right, but only after {maze.repairs} repairs")


def _kernel(connection: Connection, facts: dict[str, str]) -> str:
    for recipe, checksum in _PINNED.items():
        maze = Streamed(connection, *recipe)
        if crc32(b"".join(maze.bands())) != checksum:
            raise _Failed(f"{maze} is not the maze that this seed should give")
    return f"{len(_PINNED)} pinned mazes"


def _widest(connection: Connection, facts: dict[str, str]) -> str:
    rows = 2 if int(facts["window"]) >= _USB_WINDOW else 1
    maze = Streamed(connection, widest(facts), rows, 1)
    _same_as_the_pcs(maze, b"".join(maze.bands()))
    return f"{maze.width:,} columns"


def _resume(connection: Connection, facts: dict[str, str]) -> str:
    maze, start = Streamed(connection, 3000, 12, 2), generate(3000, 12, 2).cursor()
    start.read(9)
    _same_as_the_pcs(maze, _rest_of(maze.cursor(start.y, start.checkpoint())), start.y)
    return f"from row {start.y}"


def _stall(connection: Connection, facts: dict[str, str]) -> str:
    maze = Streamed(connection, 1000, int(facts["window"]) // 250 + 9, 3)
    cursor = maze.cursor()
    rows = cursor.read(1)
    time.sleep(_STALL_SECONDS)
    _same_as_the_pcs(maze, rows + _rest_of(cursor))
    return f"nothing lost in {_STALL_SECONDS:g} seconds"


def _speed(connection: Connection, facts: dict[str, str]) -> str:
    rows = 400 if int(facts["window"]) >= _USB_WINDOW else 400 // _UART_SHARE
    maze = Streamed(connection, 1000, rows, 4)
    cursor, began = maze.cursor(), time.monotonic()
    _rest_of(cursor)
    return f"{_rate(maze.cells, time.monotonic() - began)} at width 1000"


_CHECKS: dict[str, Callable[[Connection, dict[str, str]], str]] = {
    "kernel": _kernel,
    "widest maze": _widest,
    "resume": _resume,
    "stalled reader": _stall,
    "speed": _speed,
}


def examine(connection: Connection) -> Iterator[Result]:
    facts, said = connection.greet(), bytearray()
    connection.type("info", said.extend)
    lines = said.decode(errors="replace").splitlines()
    yield Result(
        "", "PC", f"eller {__version__}, Python {platform.python_version()}, {platform.platform()}"
    )
    yield Result("", "board", lines[0])
    yield Result("", "", f"{facts['kernel']} kernel, cores: {facts.get('cores', 1)}")
    panel = next((line for line in lines if line.startswith("panel: ")), "none")
    verdict = "ok" if panel.endswith(" ok") else "FAIL" if re.search(r"\d missing", panel) else ""
    yield Result(verdict, "panel", panel.removeprefix("panel: "))
    for name, check in _CHECKS.items():
        try:
            yield Result("ok", name, check(connection, facts))
        except (_Failed, BadMaze) as error:
            yield Result("FAIL", name, str(error))
        except EllerError as error:  # the board has gone, so the rest would only wait
            yield Result("FAIL", name, str(error))
            return


def measure(connection: Connection, seconds: float) -> Iterator[tuple[str, str]]:
    facts = connection.greet()
    yield "firmware", f"{facts['version']}, {facts['kernel']} kernel"
    yield "widest maze", f"{widest(facts):,} columns"
    for width in _MEASURED_WIDTHS:
        if width <= int(facts["widest"]):
            maze = Streamed(connection, width, None, 1)
            cursor = maze.cursor()
            # Rows that came while the PC loaded its checker must not count.
            while cursor.y * maze.row_bytes <= int(facts["window"]):
                cursor.read(maze.band_rows)
            began, first = time.monotonic(), cursor.y
            while (elapsed := time.monotonic() - began) < seconds:
                cursor.read(maze.band_rows)
            yield f"streamed, width {width:,}", _rate((cursor.y - first) * width, elapsed)
    connection.greet()
    began, cells = time.monotonic(), 0
    while (elapsed := time.monotonic() - began) < seconds:
        connection.type(f"maze {_TEXT_WIDTH}x{_TEXT_ROWS} seed={cells}", len)
        cells += _TEXT_WIDTH * _TEXT_ROWS
    yield f"text, width {_TEXT_WIDTH}", _rate(cells, elapsed)


def _rate(cells: float, seconds: float) -> str:
    return f"{cells / seconds:,.0f} cells a second"
