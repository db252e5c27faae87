"""What the values in somebody's array or table stand for."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import numpy as np

from eller.draw.tiles import FINISH, PATH, START

from ..errors import Advice, EllerError, Question
from .cells import draw_cells, sides_of_digits, spelled
from .lattice import border_gaps, has_cells, trimmed
from .notes import states_size
from .readers import Request
from .sheet import FIRST_NAMED, MOST_GAPS, OPEN, TRAILS, WALL, Codes, Sheet, in_pieces
from .text.redrawing import Misfit, solid_axes, solid_tiles

LARGEST_VALUE = _WHITE = 255

_OUR_MARKS = {PATH: TRAILS[0], START: ord("S"), FINISH: ord("E")}
_TWO_AND_THREE = {2: ord("S"), 3: ord("E")}
_HASH = ord("#")
_ENDS = {letter.lower(): ord(letter) for letter in "SEFGAB"}  # each has its own code for a value
_LETTERS = {"#": _HASH, ".": OPEN, **_ENDS}
_LARGEST_DIGIT = 15
_MOST_WITH_LETTERS = 8  # different values. Among more, a letter's code is just one more number
_NOT_TILES = (
    "{name} has {kinds} values, and none is clearly the walls'. eller reads no lists of edges, "
    "and sums of walls only as north 1, east 2, south 4 and west 8. If it is made of tiles"
)


def number_of(field: str) -> int | None:
    """Return the whole number from 0 up that `field` spells, if it does."""
    return int(word) if (word := spelled(field)).isdecimal() else None


def is_symbol(walls: str | None) -> bool:
    """Return whether `walls` is given, and is not the number of a tile."""
    number = 0 if walls is None else number_of(walls)
    return number is None or number > LARGEST_VALUE


@lru_cache(1024)
def tile_value(field: str, walls: str | None = None) -> int | None:
    """Return the number of the tile that `field` names. Beside a symbol for `walls`, all do."""
    word, number = spelled(field), number_of(field)
    if walls and is_symbol(walls):
        return WALL if word == spelled(walls) else _ENDS.get(word, OPEN)
    if number is None:
        return _LETTERS.get(word)
    return number if number <= LARGEST_VALUE else None


def _as_cells(values: Codes, notes: Sequence[str]) -> tuple[str, Codes] | None:
    """Return the form and the tiles of values that prove to stand for cells, by their walls."""
    largest, height = values.max(), len(values) // 2
    if FINISH < largest <= _LARGEST_DIGIT:
        tiles, differs = draw_cells(sides_of_digits(values))
        if not differs.any() and border_gaps(tiles == WALL) <= MOST_GAPS:
            return "the sum of each cell's walls", tiles
    if largest == 1 and len(values) % 2 == 0 and states_size(notes, (height, values.shape[1])):
        east, south = values[:height] == 1, values[height:] == 1
        if np.count_nonzero(~east[:, -1]) + np.count_nonzero(~south[-1]) <= MOST_GAPS:
            sides = np.array([np.ones_like(east), east, south, np.ones_like(east)])
            return "right walls over bottom walls", draw_cells(sides)[0]
    return None


def _narrowed(tiles: Codes) -> Codes:
    """Return `tiles` with passages of one tile, if they are like eller's own wide corridors."""
    across, down = solid_axes(tiles)
    if across == down and across.wall == 1 and all(n % across.pitch == 1 for n in tiles.shape):
        with suppress(Misfit):
            return solid_tiles(tiles, across, down)
    return tiles


def _is_wall(values: Codes, value: int) -> bool:
    """Return whether `value` gives a lattice of cells, or forms a border that is no margin."""
    walls = values == value
    if min(walls.shape) < 3 or walls.all():
        return False
    most_gaps = MOST_GAPS if value != OPEN else 0  # 0 is as likely to be the floor round some walls
    if border_gaps(walls) > most_gaps and not has_cells(_narrowed(walls.view(np.uint8)) == WALL):
        return False
    if value in (WALL, PATH, _HASH):
        return True
    # Any other may as well be the floor round some obstacles, or round a maze with its own border.
    floor = trimmed(~walls)
    doors = np.count_nonzero(floor[1:] & floor[:-1]) + np.count_nonzero(floor.T[1:] & floor.T[:-1])
    fills_it = doors >= floor.sum() - 1 and np.subtract(walls.shape, floor.shape).max() < 4
    has_a_border = min(floor.shape) > 3 and border_gaps(floor) <= MOST_GAPS
    return bool(fills_it and min(floor.shape) > 2 and not has_a_border)


def _wall_value(values: Codes, counts: list[int], request: Request) -> int:
    """Return the value that the user names as the wall, or else the one that proves to be it."""
    name, kinds = request.name, np.count_nonzero(counts)
    if request.walls is not None:
        if not counts[wall := tile_value(request.walls, request.walls) or 0]:
            problem = f"{name} has no tile with the value {request.walls!r}"
            raise EllerError(problem, Advice.NAME_THE_WALLS)
        return wall
    corner = _HASH if counts[_HASH] and kinds <= _MOST_WITH_LETTERS else int(values[0, 0])
    if _is_wall(values, corner) or kinds == 1:
        return corner
    if kinds > FINISH + 1 and corner != _HASH:
        raise EllerError(_NOT_TILES.format(name=name, kinds=kinds), Advice.NAME_THE_WALLS)
    walls = "#" if corner == _HASH else WALL if counts[WALL] else corner
    raise Question(f"{name} has no border, but its walls seem to be {walls}", walls=walls)


def sheet_of_values(values: Codes, form: str, request: Request, notes: Sequence[str] = ()) -> Sheet:
    """Turn `values` into tiles. `form` names the format, and `notes` are the lines round them."""
    if request.walls is None and (cells := _as_cells(values, notes)):
        return Sheet(f"{form} with {cells[0]}", in_pieces(cells[1]), notes=list(notes))
    counts = np.sum([np.bincount(p.ravel(), minlength=256) for p in in_pieces(values)], 0).tolist()
    wall = _wall_value(values, counts, request)
    floor = next((v for v in (0, 1, _WHITE) if counts[v] and v != wall), None)
    marks = _TWO_AND_THREE if counts[2] == 1 and not counts[FINISH] else _OUR_MARKS
    letters = _ENDS.values() if np.count_nonzero(counts) <= _MOST_WITH_LETTERS else ()
    table, names = np.zeros(256, np.uint8), {}
    for value in np.flatnonzero(counts).tolist():
        code = marks.get(value, min(FIRST_NAMED + value, _WHITE))
        names[code] = f"the value {value}"
        table[value] = OPEN if value == floor else value if value in letters else code
    table[wall] = WALL
    form = f"{form} with {request.walls or ('#' if wall == _HASH else wall)} for walls"
    return Sheet(form, in_pieces(_narrowed(table[values])), names, list(notes))
