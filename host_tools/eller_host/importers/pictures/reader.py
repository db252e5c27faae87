"""Reads a maze from a picture, and says what the picture was taken for."""

import io

import numpy as np

from ...errors import Advice, EllerError
from ..sheet import MOST_GAPS, Sheet, in_pieces
from ..tiled import TiledMaze
from .decoding import decode
from .marking import marked_tiles
from .readings import Reading
from .searching import find_readings


def _choose(readings: list[Reading], name: str, nth: int | None) -> Reading:
    """Return the best reading of the page's only maze, or of its maze number `nth`."""
    mazes = readings[:1]
    for reading in readings[1:]:
        is_apart = not any(reading.box.overlaps(one.box) for one in mazes)
        if is_apart and reading.grid and reading.spurs > MOST_GAPS:
            mazes.append(reading)
    mazes.sort(key=lambda maze: maze.box.reading_order([one.box for one in readings]))
    if nth is None and len(mazes) > 1:
        places = (f"{n} at pixel {one.box.left},{one.box.top}" for n, one in enumerate(mazes, 1))
        problem = f"{name} holds {len(mazes)} mazes: {', '.join(places)}"
        raise EllerError(problem, Advice.PICK_A_MAZE)
    if nth and nth > len(mazes):
        raise EllerError(f"{name} has no maze number {nth}: it holds {len(mazes)}")
    return mazes[(nth or 1) - 1]


def _form(kind: str, reading: Reading, others: list[Reading]) -> str:
    """Return in words what the picture was taken for, and any doubt about that."""
    walls = f"{reading.colouring.shade} walls".strip()
    wall = passage = int(reading.lattice.widths[0])
    if reading.grid:
        widths = np.diff(reading.grid[0].bounds)
        wall, passage = (int(np.median(widths[first::2])) for first in (0, 1))
    form = f"a {kind} picture, {walls} {wall} and passages {passage} pixels wide"
    if not reading.grid and wall == 1:
        form = f"a {kind} picture with {walls} on no grid, so each pixel is a tile"
    if not reading.is_alone:
        box = reading.box
        form += f" (all is ignored outside pixels {box.left},{box.top} to {box.right},{box.bottom})"
    if not reading.is_certain and any(
        one.colouring.shade != reading.colouring.shade and one.gaps <= MOST_GAPS for one in others
    ):
        form += " (the other colour could be the walls as well)"
    return form


def open_picture(
    file: io.BufferedReader,
    name: str,
    nth: int | None = None,
    kind: str | None = None,
    walls: str | None = None,
) -> TiledMaze:
    """Read the picture in `file`. `kind` is Pillow's name for its format, if that is known."""
    if walls not in (None, "dark", "light"):
        raise EllerError(f"{name} is a picture, so its walls are dark or light, not {walls!r}")
    picture = decode(file, name, kind)
    readings = find_readings(picture, name, walls)
    reading = _choose(readings, name, nth)
    tiles, names = marked_tiles(picture, reading)
    pieces = in_pieces(tiles, reading.lattice.rows[:-1].tolist())
    return TiledMaze(
        Sheet(_form(picture.kind, reading, readings), pieces, names, "pixel row"), name
    )
