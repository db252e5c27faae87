"""Reads a maze from a picture. Each guess at its colours is tried on each of its regions.

A reading is taken if it is proved and has no rival, or if the user confirms it.
"""

import io
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from ...errors import Advice, EllerError, Question
from ..readers import Request
from ..sheet import OPEN, Sheet, in_pieces
from .cells import read_cells
from .colours import Colouring, colourings
from .decoding import Picture, decode
from .marking import marked_tiles
from .readings import Reading
from .regions import LEAST_FLOOR, Box, Region, parts_of, without_margin
from .tilemaps import read_tiles, read_whole

_MOST_REGIONS = 24  # to try with each colouring
_SMALLEST_SHARE = 1 / 4  # of the largest thing on a page, below which a thing is not its maze
_NO_GRID = (
    "shows no maze with plain, level and upright walls on a grid and a border all round: eller "
    "cannot read one that is round, hexagonal, drawn by hand, or a screenshot of text"
)


def _search(
    picture: Picture, colouring: Colouring, read: Callable[[Region], list[Reading]]
) -> Iterator[Reading]:
    """Read the whole picture, and then its parts, the largest first, until they are explained."""
    ink, painted = colouring.ink[picture.pixels], colouring.ink | (colouring.codes != OPEN)
    paint = painted[picture.pixels] if colouring.marks else ink
    whole = without_margin(ink, Box(0, len(ink), 0, ink.shape[1]))
    boxes, largest = list(whole), 0
    for _ in range(_MOST_REGIONS):
        boxes.sort(key=lambda box: box.area)
        if not boxes or (box := boxes.pop()).area < _SMALLEST_SHARE * largest:
            return
        floor = box.area - np.count_nonzero(paint[box.pixels])
        if floor < LEAST_FLOOR * (box.area - np.count_nonzero(ink[box.pixels])):
            continue
        is_alone = box in whole and bool(2 * (box.area - floor) > np.count_nonzero(paint))
        pixels = picture.pixels[box.pixels]
        found = read(Region(picture.kind, colouring, box, pixels, ink[box.pixels], is_alone))
        yield from found
        if not any(one.is_proved for one in found) and (parts := parts_of(ink, box)):
            boxes += parts
        else:
            largest = max(largest, box.area)


def _readings(picture: Picture, guesses: list[Colouring], request: Request) -> list[Reading]:
    """Return each reading that fits. Those as a tile map are sought only if cells are not clear."""
    found: list[Reading] = []
    for guess in () if request.tiles else guesses:
        if guess.least == guesses[0].least or not any(r.is_proved and r.is_perfect for r in found):
            found += _search(picture, guess, read_cells)
    if picture.kind == "PBM":  # black walls that fill it are just what eller writes
        full = [one for one in found if one.region.box.area == picture.pixels.size]
        found = [one for one in full if one.is_proved and not picture.pixels[0, 0]] or found
    if request.size or any(r.is_proved or (r.is_likely and r.has_thin_walls) for r in found):
        return found
    read = partial(read_tiles, knows_the_walls=bool(request.walls or request.tiles))
    found += [one for colouring in guesses for one in _search(picture, colouring, read)]
    if found or not guesses:
        return found
    return read_whole(picture, min(guesses[:2], key=lambda guess: guess.shade), request)


def _likelihood(one: Reading) -> tuple[bool, ...]:
    """This orders readings for a question. It never decides between them."""
    is_clear = one.has_thin_walls and (one.is_likely or one.is_perfect)
    return one.is_proved, is_clear, one.is_tile_map, one.is_closed, one.is_likely, one.is_perfect


def _rivals(readings: list[Reading], request: Request) -> list[Reading]:
    """Return the readings of the page's only maze, or of the one asked for, the likeliest first."""
    readings.sort(key=lambda one: (one.size == request.size, _likelihood(one)), reverse=True)
    boxes = [one.region.box for one in readings if one.is_likely] or [readings[0].region.box]
    mazes: list[Box] = []
    for box in boxes:
        is_large = box.area >= _SMALLEST_SHARE * max(box.area for box in boxes)
        if is_large and not any(map(box.overlaps, mazes)):
            mazes.append(box)
    # They are counted by how many others are wholly above them, and then from the left.
    mazes = sorted(mazes, key=lambda box: (sum(one.bottom <= box.top for one in mazes), box.left))
    places = (f"{nth} at pixel {box.left},{box.top}" for nth, box in enumerate(mazes, 1))
    chosen = request.pick(mazes, f": {', '.join(places)}")
    return [one for one in readings if one.region.box.overlaps(chosen)]


def _choose(readings: list[Reading], request: Request) -> Reading:
    """Return the reading that the user confirms, or one that is proved and has no rival. Or ask."""
    best, *others = _rivals(readings, request)
    if request.size not in (None, best.size):
        raise EllerError("{} fits no grid of {}x{}".format(request.name, *request.size or ()))
    is_weak = best.region.kind == "JPEG" or not (best.is_perfect or best.is_tile_map)
    rivals = [one for one in others if one.is_proved or (one.is_likely and is_weak)]
    rivals += [one for one in others if one.is_perfect and one.walls.size > best.walls.size]
    has_no_rival = all(np.array_equal(one.walls, best.walls) for one in rivals)
    if request.size or request.tiles or (best.is_proved and has_no_rival):
        return best
    (width, height), shade = best.size, best.region.colouring.shade
    kind = "tiles" if best.is_tile_map else "cells" if best.is_perfect else "cells, not perfect,"
    problem = f"looks like {width}x{height} {kind} with {shade} walls, but that is not certain"
    if best.is_tile_map:
        raise Question(f"{request.name} {problem}", tiles=True, walls=shade)
    raise Question(f"{request.name} {problem}", size=best.size)


def read_picture(file: io.BufferedReader, request: Request) -> Sheet:
    name, walls = request.name, request.walls
    if walls not in (None, "dark", "light"):
        raise EllerError(f"{name} is a picture, so its walls are dark or light, not {walls!r}")
    picture = decode(file, name, is_as_drawn=request == Request(name, request.nth))
    if isinstance(picture, Sheet):
        request.require_only()
        return picture
    request = request._replace(tiles=request.tiles or picture.is_robots_map)
    walls = walls or ("dark" if request.tiles else None)
    guesses = [one for one in colourings(picture, name) if walls in (None, one.shade)]
    if not (readings := _readings(picture, guesses, request)):
        is_crisp = any(guess.is_crisp for guess in guesses)
        raise EllerError(f"{name} {_NO_GRID}", Advice.AS_PIXELS if is_crisp else None)
    reading = _choose(readings, request)
    tiles, names = marked_tiles(reading)
    sizes = f"walls {reading.wall:.0f} and passages {reading.passage:.0f} pixels wide"
    form = f"a {picture.kind} picture, {reading.region.colouring.shade} {sizes}"
    if not reading.region.is_alone:
        form += " (all is ignored outside pixels {2},{0} to {3},{1})".format(*reading.region.box)
    doubt = "its colours may mark its ends" if len(reading.region.colouring.marks) > 1 else ""
    return Sheet(form, in_pieces(tiles), names, doubt=doubt)
