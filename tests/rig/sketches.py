"""Pictures of mazes as other people make them: drawn, marked, titled, framed, resized, compressed.

Nothing here comes from eller but the plain oracle's mazes.
"""

import io
import math
import random
from itertools import pairwise

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps

from . import oracle
from .samples import Sample

STYLES = ("tiles", "bars", "strokes", "smooth", "open posts", "stubs", "uneven", "outlined")
THEMES = [  # walls and floor
    *[("black", "white")] * 4,
    ("white", "black"),
    ("#e6e6e6", "#1e1e1e"),
    ("#333333", "#f5f0e1"),
    ("#1a2a6c", "white"),
    ("#808080", "white"),
]
SURROUNDS = ("#555b5e", "#202020", "#c0c0c0", "#3a6ea5", "white", "black")
TITLES = ("Sunday puzzle", "MAZE No. 108", "Find the way out!", "Level 3 - EASY", "page one of one")
FILTERS = [Image.Resampling[name] for name in ("NEAREST", "BOX", "BILINEAR", "BICUBIC", "LANCZOS")]


class Pen:
    """Draws on a maze's grid, where the post at x, y begins at pixel `at(x)`, `at(y)`."""

    def __init__(self, tiles, wall, cell, margin, colours):
        self.tiles, self.wall, self.cell, self.margin = np.array(tiles), wall, cell, margin
        self.ink, self.paper = colours
        size = [self.at(count // 2) + wall + margin for count in self.tiles.shape[::-1]]
        self.picture = Image.new("RGB", size, self.paper)
        self.draw = ImageDraw.Draw(self.picture)

    def at(self, line):
        return self.margin + line * (self.wall + self.cell)

    def box(self, x, y, grow_across=0, grow_down=0):
        """The first and last pixels of the tile at x, y."""
        left, top = (self.at(n // 2) + n % 2 * self.wall for n in (x, y))
        right, bottom = (self.at((n + 1) // 2) + (n + 1) % 2 * self.wall - 1 for n in (x, y))
        return left - grow_across, top - grow_down, right + grow_across, bottom + grow_down

    def middle(self, x, y):
        left, top, right, bottom = self.box(x, y)
        return (left + right) / 2, (top + bottom) / 2

    def walls(self, style, dice):
        reach = {"strokes": self.wall // 2 + 1, "open posts": 0, "stubs": self.wall + 1}
        reach = reach.get(style, self.wall)  # of a wall, into the posts at its ends
        for y, x in np.argwhere(self.tiles):
            if (x + y) % 2:
                self.draw.rectangle(self.box(x, y, x % 2 * reach, y % 2 * reach), self.ink)
            elif style in ("tiles", "bars", "outlined"):
                self.draw.rectangle(self.box(x, y), self.ink)
        if style == "uneven":
            self.thicken_border(dice)
        if style == "outlined":
            self.hollow(dice.choice((1, 1, 2)) if self.wall > 6 else 1, dice.random() < 0.5)

    def thicken_border(self, dice):
        pixels, edge = np.array(self.picture), self.margin
        for turns in dice.sample(range(4), 2):
            side = np.rot90(pixels, turns)
            side[max(0, edge - dice.randint(1, self.wall + 2)) : edge] = side[edge]
        self.picture.paste(Image.fromarray(pixels))

    def hollow(self, line, outer_line):
        """Leave only the walls' outlines, `line` pixels wide."""
        pixels = np.array(self.picture)
        solid = (pixels == ImageColor.getrgb(self.ink)).all(2)
        inner = slice(self.margin, -self.margin or None)
        around = np.pad(solid[inner, inner], line, "constant" if outer_line else "edge")
        windows = np.lib.stride_tricks.sliding_window_view(around, (2 * line + 1,) * 2)
        pixels[inner, inner][windows.all((2, 3))] = ImageColor.getrgb(self.paper)
        self.picture.paste(Image.fromarray(pixels))

    def dot(self, cell, colour, share):
        self.draw.circle(self.middle(2 * cell[0] + 1, 2 * cell[1] + 1), share * self.cell, colour)

    def fill(self, cell, colour, doorways):
        x, y = 2 * cell[0] + 1, 2 * cell[1] + 1
        beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] if doorways else []
        for across, down in [(x, y), *beside]:
            if not self.tiles[down, across]:
                self.draw.rectangle(self.box(across, down), colour)

    def line(self, places, colour, width):
        for one, other in pairwise(self.middle(*place) for place in places):
            left, top = (
                round(min(pair) - (width - 1) / 2) for pair in zip(one, other, strict=True)
            )
            across, down = (round(abs(a - b)) for a, b in zip(one, other, strict=True))
            self.draw.rectangle(
                (left, top, left + across + width - 1, top + down + width - 1), colour
            )


def _maze(dice):
    """Return tiles, the two ends, and the gap beside each end if the maze has gaps."""
    width, height = dice.randint(3, 16), dice.randint(3, 12)
    tiles = oracle.maze_grid(width, height, dice.getrandbits(30))
    if min(width, height) > 4 and dice.random() < 0.15:  # with some loops
        for _ in range(dice.randint(1, width)):
            tiles[2 * dice.randrange(height) + 1][2 * dice.randrange(1, width)] = 0
    ends, gaps = [(0, 0), (width - 1, height - 1)], []
    if dice.random() < 0.4:
        ends = [(dice.randrange(width), 0), (dice.randrange(width), height - 1)]
        gaps = [(2 * ends[0][0] + 1, 0), (2 * ends[1][0] + 1, 2 * height)]
    elif dice.random() < 0.2:
        ends = [(0, dice.randrange(height)), (width - 1, dice.randrange(height))]
        gaps = [(0, 2 * ends[0][1] + 1), (2 * width, 2 * ends[1][1] + 1)]
    return tiles, ends, gaps


def _mark(pen, dice, closed, ends, gaps, story):
    """Perhaps add a solution, dots and coloured ends. Return the ends that the picture shows."""
    cells = [(x, y) for x in range(len(closed[0]) // 2) for y in range(len(closed) // 2)]
    marked = not gaps and dice.random() < 0.5
    if marked:
        ends = dice.sample(cells, 2)
    if (kind := dice.random()) < 0.3:
        route = [(2 * x + 1, 2 * y + 1) for x, y in oracle.path(closed, *ends)]
        colour = dice.choice(("darkorange", "magenta") if marked else ("red", "blue", "#00a000"))
        pen.line([*gaps[:1], *route, *gaps[1:]], colour, max(1, pen.cell // dice.randint(3, 7)))
        story.append(f"{colour} solution")
    elif kind < 0.42 and pen.cell >= 8:
        colour = dice.choice(("#00b0c0", "#00b0c0", pen.ink))
        for cell in cells:
            if dice.random() < 0.8 and not (marked and cell in ends):
                pen.dot(cell, colour, 0.2)
        story.append(f"{colour} dots")
    if marked:
        colours = dice.choice((("#00b000", "red"), ("red", "#0040ff"), ("lime", "#d02020")))
        how = dice.choice(("dots", "cells", "cells and doorways"))
        if how != "dots" and math.dist(*ends) == 1:
            how = "cells"
        for cell, colour in zip(ends, colours, strict=True):
            if how == "dots" and pen.cell >= 5:
                pen.dot(cell, colour, 0.33)
            else:
                pen.fill(cell, colour, how == "cells and doorways")
        story.append(f"ends as {how} {colours}")
    return set(ends)


def titled(picture, dice, ink, paper):
    size = dice.randint(10, 28)
    page = ImageOps.expand(picture, (dice.randint(0, 90), 2 * size + dice.randint(6, 40)), paper)
    draw = ImageDraw.Draw(page)
    for y in dice.sample((size, page.height - size), dice.randint(1, 2)):
        font = ImageFont.load_default(size)
        draw.text((page.width / 2, y), dice.choice(TITLES), ink, font, "mm")
    return page


def framed(picture, dice, paper):
    picture = ImageOps.expand(picture, dice.randint(2, 12), paper)
    for colour in dice.sample(SURROUNDS, dice.randint(1, 2)):
        sides = [dice.randint(1, 30) for _ in range(4)]
        picture = ImageOps.expand(picture, dice.choice((tuple(sides), sides[0])), colour)
    return picture


def saved(picture, kind="PNG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def sketch(seed):
    dice = random.Random(seed)
    style, colours = STYLES[seed % len(STYLES)], dice.choice(THEMES)
    closed, ends, gaps = _maze(dice)
    tiles = [list(line) for line in closed]
    for x, y in gaps:
        tiles[y][x] = 0
    wall, cell = dice.randint(1, 4), dice.randint(5, 24)
    if style == "tiles":
        wall = cell = dice.randint(2, 12)
    elif style == "outlined":
        cell = dice.randint(8, 20)
        wall = dice.randint(5, cell)
    elif style == "smooth":  # drawn large and shrunk, as a vector drawing is smoothed
        wall, cell = dice.randint(3, 9), dice.randint(18, 60)
    story = [f"{style} {wall}/{cell} {colours}"]

    pen = Pen(tiles, wall, cell, dice.choice((0, 2, 5, 10, 20)), colours)
    pen.walls(style, dice)
    ends = _mark(pen, dice, closed, ends, gaps, story)
    picture = pen.picture
    if style == "smooth":
        picture, wall, cell = picture.reduce(3), wall / 3, cell / 3
    if dice.random() < 0.3:
        picture = titled(picture, dice, *colours)
        story.append("titled")
    if dice.random() < 0.3:
        picture = framed(picture, dice, colours[1])
        story.append("framed")
    if dice.random() < 0.5:
        scale, how = dice.choice((dice.uniform(0.5, 1), dice.uniform(1, 2))), dice.choice(FILTERS)
        picture, cell = picture.resize([round(n * scale) for n in picture.size], how), cell * scale
        story.append(f"resized {scale:.2f} {how.name}")
    if dice.random() < 0.3:
        story.append(f"JPEG {(quality := dice.randint(70, 95))}")
        data = saved(picture, "JPEG", quality=quality)
    else:
        data = saved(picture, compress_level=1)
    return Sample(data, tiles, ends, cell, ", ".join(story))


def round_maze(dice, ink, paper):
    rings, step, width = dice.randint(3, 9), dice.randint(8, 24), dice.randint(1, 5)
    middle = rings * step + dice.choice((0, 3, 20))
    picture = Image.new("RGB", (2 * middle + 1,) * 2, paper)
    draw = ImageDraw.Draw(picture)
    for ring in range(1, rings + 1):
        radius, door = ring * step, dice.uniform(0, 360)
        box = [middle - radius] * 2 + [middle + radius] * 2
        draw.arc(box, door + 50 / ring, door + 360, ink, width)
        for angle in (dice.uniform(0, math.tau) for _ in range(ring - 1)):
            spoke = [(r * math.cos(angle), r * math.sin(angle)) for r in (radius - step, radius)]
            draw.line([(middle + x, middle + y) for x, y in spoke], ink, width)
    return picture


def hexagonal_maze(dice, ink, paper):
    count, side, width = dice.randint(4, 10), dice.randint(6, 18), dice.randint(1, 4)
    picture = Image.new(
        "RGB", (round(1.5 * side * (count + 1)), round(1.8 * side * (count + 1))), paper
    )
    draw = ImageDraw.Draw(picture)
    for column, row in np.ndindex(count, count):
        x, y = side * (1.5 * column + 1.5), side * math.sqrt(3) * (row + column % 2 / 2 + 0.8)
        angles = [turn * math.tau / 6 for turn in range(7)]
        corners = [(x + side * math.cos(angle), y + side * math.sin(angle)) for angle in angles]
        for wall in pairwise(corners):
            if {column, row} & {0, count - 1} or dice.random() < 0.4:
                draw.line(wall, ink, width)
    return picture
