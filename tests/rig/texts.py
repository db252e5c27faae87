"""Mazes in text as other people make them: drawn, tabled or listed, marked, and among clutter.

Nothing here comes from eller but the plain oracle's mazes.
"""

import json
import random
from itertools import pairwise

import numpy as np

from . import oracle
from .drawings import random_tiles, ruled, solid, spoiled
from .samples import Sample
from .styles import STYLES, drawn

TALK = [
    *("Maze 3", "Solved in 0.4 s", "eller> ", ">>> print(maze)", "$ ./maze 8 6", "user@pc:~# "),
    *("-> (draw-again board '(1 1))", "--- Solution ---", "=== 2 ===", "# my maze", "```", "..."),
    *("(0,0) -> (3,4)", "seed = 17", "Legend: # wall, S start", "a   b   c", "0 1 2 3 4", "Start"),
]
STRAYS = ["|", "#", "+", "-", "_", ".", "%", "x", "=" * 60, "-" * 7, "\x1a", "^C"]
WAYS_IN, WAYS_OUT = ["->", "-->", "=>", "→", ">", "in", "Start ->"], ["->", "-->", "<- exit", "→"]


def with_gaps(tiles, dice):
    """Open the border in up to two places, which may be in one row."""
    rows, columns = range(1, len(tiles), 2), range(1, len(tiles[0]), 2)
    row = dice.choice((1, rows[-1], dice.choice(rows)))
    gaps = {
        "top": (0, dice.choice(columns)),
        "bottom": (-1, dice.choice(columns)),
        "left": (dice.choice((row, 1)), 0),
        "right": (row, -1),
    }
    for side in dice.sample(sorted(gaps), dice.choice((0, 2, 2, 2))):
        y, x = gaps[side]
        tiles[y][x] = 0
    return tiles


def arrows_in_cells(lines, dice):
    """Only where there is room for one, between spaces."""
    for y, line in enumerate(lines[1:-1], 1):
        for x in range(len(line) - 2):
            if line[x : x + 3] == "   " and dice.random() < 0.2:
                lines[y] = line = line[: x + 1] + dice.choice("<>^v") + line[x + 2 :]
    return lines


def arrows_at_the_sides(lines, dice):
    way_in, way_out = dice.choice(WAYS_IN) + dice.choice(("", " ")), dice.choice(WAYS_OUT)
    return [
        (way_in if line[0] == " " and 0 < y < len(lines) - 1 else "").rjust(len(way_in))
        + line
        + (" " + way_out if line[-1] == " " and 0 < y < len(lines) - 1 else "")
        for y, line in enumerate(lines)
    ]


def arrows_above_and_below(lines, dice):
    def arrow(border):
        column = border.find("  ", len(border) - len(border.lstrip()) + 1)
        return [" " * column + part for part in dice.choice(("v", "|v", "↓"))] * (column > 0)

    return [*arrow(lines[0]), *lines, *arrow(lines[-1])]


def numbers(lines, dice):
    form = dice.choice(("{1:>3} {0}", "{0} {1:>2}", "{1:>2}: {0}", "{0}  ({1})", "{1:>2} {0} {1}"))
    step = dice.choice((1, 2))
    indent = " " * form.format("@", 1).index("@")
    return [
        form.format(line, y // step) if (y + 1) % step == 0 else indent + line
        for y, line in enumerate(lines)
    ]


def labels_on_the_right(lines, dice):
    y = dice.randrange(len(lines))
    lines[y] += dice.choice(("  <- here", "   Level 2", " row", "  // last"))
    return lines


def a_line_of_talk_inside(lines, dice):
    lines.insert(dice.randrange(1, len(lines)), dice.choice(TALK))
    return lines


def cluttered(style, seed):
    """Return a maze's tiles, a log that draws it, and how many copies of it that holds."""
    dice = random.Random(f"{style} {seed}")
    tiles = random_tiles(seed, 3, 9)
    if dice.random() < 0.25:  # some loops
        tiles = np.minimum(tiles, spoiled(tiles, dice, 5)).tolist()
    tiles = with_gaps(tiles, dice)
    lines = drawn(style, tiles, dice).splitlines()
    for chance, change in (
        (0.2, arrows_in_cells),
        (0.3, dice.choice((arrows_at_the_sides, labels_on_the_right))),
        (0.3, dice.choice((numbers, arrows_above_and_below))),
        (0.05, a_line_of_talk_inside),
    ):
        if dice.random() < chance:
            lines = change(lines, dice)

    def talk():
        return dice.choices([*TALK, ""], k=dice.choice((0, 0, 1, 2)))

    copies = dice.choice((1, 1, 1, 2))
    log = talk() + lines + ([dice.choice(TALK), *talk(), *lines] if copies == 2 else [])
    log += dice.choice((talk(), [dice.choice(STRAYS)]))
    return tiles, "".join(line.rstrip() + "\n" for line in log), copies


def _corners(tiles):
    return {(0, 0), (len(tiles[0]) // 2 - 1, len(tiles) // 2 - 1)}


def _beside_gaps(tiles):
    height, width = len(tiles) // 2, len(tiles[0]) // 2
    border = np.pad(np.ones((2 * height - 1, 2 * width - 1), int), 1) | tiles
    return {(min(x // 2, width - 1), min(y // 2, height - 1)) for y, x in np.argwhere(border == 0)}


def _in_a_log(seed, dice):
    style = dice.choice(list(STYLES))
    tiles, text, copies = cluttered(style, seed)
    if copies > 1:
        return _in_a_log(seed + 10**9, dice)
    # This talk gives ends of its own, and the clutter's arrows may seem to be a trail.
    is_marked = "(3,4)" in text or any(f" {arrow} " in text for arrow in "<>^v")
    ends = _beside_gaps(tiles) or (None if is_marked else _corners(tiles))
    return text, tiles, ends, style


def _maze(seed, dice):
    """Return closed tiles, and two cells for the ends."""
    tiles = random_tiles(seed, 3, 12)
    if dice.random() < 0.15:  # some loops
        tiles = np.minimum(tiles, spoiled(tiles, dice, 5)).tolist()
    cells = [(x, y) for x in range(len(tiles[0]) // 2) for y in range(len(tiles) // 2)]
    return tiles, dice.sample(cells, 2)


def _places(ends):
    return [(2 * x + 1, 2 * y + 1) for x, y in ends]


def _marked_drawing(seed, dice):
    (tiles, ends), trail = _maze(seed, dice), dice.choice(("", "", "*", "+", "o"))
    is_solid = dice.random() < 0.5
    text = solid(tiles, floor=dice.choice(" .")) if is_solid else ruled(tiles, width=3)
    lines, step = [list(line) for line in text.splitlines()], 1 if is_solid else 2
    for one, other in pairwise(_places(oracle.path(tiles, *ends)) if trail else ()):
        for x, y in (one, other, np.add(one, other) // 2)[: 2 + is_solid]:
            lines[y][step * x] = trail
    pair = dice.choice(("SE", "SF", "SG", "AB", "se", "o*", "@$", "12", "XX", trail or "SE"))
    for (x, y), mark in zip(_places(ends), pair * 2, strict=False):
        lines[y][step * x] = mark
    title = dice.choice(("", "", "Maze 3\n", f"{len(tiles[0])} {len(tiles)}\n"))
    return title + "".join("".join(line) + "\n" for line in lines), tiles, set(ends), "marked"


def _joined(rows, separator):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def _table(seed, dice):
    (tiles, ends), separator = _maze(seed, dice), dice.choice((",", ";", " ", "\t", ", ", ""))
    floor, wall = dice.choice(((0, 1), (0, 1), (1, 0), (1, 2)))
    rows = [[wall if tile else floor for tile in line] for line in tiles]
    pairs = [
        (),
        (3, 4),
        *[(2, 3), (8, 9)] * (wall < 2),
        *[("S", "E"), ("S", "F")] * bool(separator),
    ]
    pair = dice.choice(pairs)
    for (x, y), mark in zip(_places(ends), pair, strict=False):
        rows[y][x] = mark
    text = dice.choice(("", f"{len(tiles)} {len(tiles[0])}\n")) + _joined(rows, separator)
    return text, tiles, set(ends) if pair else _corners(tiles), "table"


def _with_coordinates(seed, dice):
    """They count tiles or cells, from 0 or 1, with x or the row first, and nothing says which."""
    tiles, ends = _maze(seed, dice)
    first, order = dice.choice((0, 0, 0, 1)), dice.choice((1, -1))
    size, places = (len(tiles[0]), len(tiles))[::order], _places(ends)
    start, end = ([n + first for n in place[::order]] for place in places)
    if (form := dice.randrange(4)) == 0:
        text = _joined([size, start, end, *tiles], " ")
    elif form == 1:
        text = solid(tiles) + "Start: ({}, {})\nEnd: ({}, {})\n".format(*start, *end)
    elif form == 2:
        start, end = dice.choice((places, ends))
        text = json.dumps({"maze": tiles, "start": start[::order], "goal": end[::order]})
    else:
        start, end = (dict(zip(("col", "row"), place, strict=True)) for place in places)
        text = json.dumps({"entrance": start, "exit": end, "grid": solid(tiles).splitlines()})
    return text, tiles, set(ends), "coordinates"


def _by_cells(seed, dice):
    tiles, ends = _maze(seed, dice)
    grid = np.array(tiles)
    north, east, south, west = (
        grid[:-1:2, 1::2],
        grid[1::2, 2::2],
        grid[2::2, 1::2],
        grid[1::2, :-1:2],
    )
    sums = north + 2 * east + 4 * south + 8 * west
    if (form := dice.randrange(4)) == 0:
        route = "".join(dice.choices("NESW", k=dice.randint(1, 9)))
        digits = _joined([[f"{digit:X}" for digit in row] for row in sums], "")
        return f"{digits}\n{_joined(ends, ',')}{route}\n", tiles, set(ends), "course"
    texts = (
        _joined([east.shape, *east, (), *south], " "),
        _joined(sums, dice.choice(", ")),
        json.dumps(np.dstack((north, east, south, west)).tolist()),
    )
    return texts[form - 1], tiles, _corners(tiles), "cells"


def text(seed):
    dice = random.Random(f"text {seed}")
    kinds = [*[_in_a_log] * 4, *[_marked_drawing, _table] * 2, _with_coordinates, _by_cells]
    words, tiles, ends, story = dice.choice(kinds)(seed, dice)
    return Sample(words.encode(), tiles, ends, np.inf, story)
