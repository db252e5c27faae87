"""The course of a solution through a maze too big to draw, plain or on a map of distances."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from eller.tiles import FINISH, OPEN, PATH, START, WALL

from ..analysis.distances import LEVELS, Distances, read_grid
from ..model import Cell
from .format import Format
from .view import View

_LONG_SIDE, _SHORT_SIDE, _MARGIN = 1000, 60, 12
_SMOOTHING = 2  # drawn this much larger, then reduced
_MARK_RADIUS = 7
_MOST_STRETCH = 4  # beyond this the path's own wiggles would fill the picture
_STRETCHED_SIDE = 160
_AVERAGED_PIXELS = 8  # along a stretched maze, for each point of its course

# From near to far, ever darker, and with no orange or red, which the marks have.
_RAMP = [(236, 246, 190), (132, 212, 172), (48, 166, 196), (50, 98, 184), (78, 44, 134)]
_UNREACHED = (128, 128, 128)
_CONTOURS, _CONTOUR_SHADE = 32, 0.2  # bands keep the shapes visible where the ramp hardly changes

_Point = tuple[int, int]


def distance_colors() -> NDArray[np.uint8]:
    """Return the red, green and blue for each level of a map of distances."""
    share = np.arange(LEVELS - 1) / (LEVELS - 1)
    stops = np.linspace(0, 1, len(_RAMP))
    ramp = np.stack([np.interp(share, stops, channel) for channel in zip(*_RAMP, strict=True)], 1)
    shade = 1 - _CONTOUR_SHADE * (share * _CONTOURS % 1)
    return np.vstack((_UNREACHED, ramp * shade[:, None])).round().astype(np.uint8)


def _distance_map(view: View, start: Cell, size: tuple[int, int]) -> Image.Image:
    found = Distances(view.maze, read_grid(view.maze, view.reporter), [start], view.reporter)
    blocks = Image.fromarray(distance_colors()[found.levels()])
    inside = (0, 0, view.width / found.block[0], view.height / found.block[1])
    return blocks.resize(size, Image.Resampling.BOX, inside)


def _averaged(points: Iterable[_Point], along: int) -> Iterator[_Point]:
    """Return the mean of the points in each short stretch of the axis `along`."""
    sums: dict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
    for point in points:
        total = sums[point[along] // (_AVERAGED_PIXELS * _SMOOTHING)]
        total[:] = total[0] + point[0], total[1] + point[1], total[2] + 1
    return ((x // count, y // count) for x, y, count in sums.values())


def write_overview(view: View, file: BinaryIO) -> None:
    assert view.solution
    start, finish = view.solution.start, view.solution.finish
    colors = [tuple(color) for color in view.drawing.palette()]
    shorter, longer = sorted((view.width, view.height))
    # A maze too thin to see is stretched.
    stretched = longer > _LONG_SIDE and _SHORT_SIDE * longer > _MOST_STRETCH * _LONG_SIDE * shorter
    least = _STRETCHED_SIDE if stretched else _SHORT_SIDE
    width, height = (max(least, _LONG_SIDE * n // longer) for n in (view.width, view.height))

    def place(cell: Cell) -> _Point:
        x, y = (cell[0] + 0.5) * width / view.width, (cell[1] + 0.5) * height / view.height
        return round(_SMOOTHING * (_MARGIN + x)), round(_SMOOTHING * (_MARGIN + y))

    size = (_SMOOTHING * (width + 2 * _MARGIN), _SMOOTHING * (height + 2 * _MARGIN))
    picture = Image.new("RGB", size, colors[OPEN])
    pen = ImageDraw.Draw(picture)
    edge = _SMOOTHING * _MARGIN
    if view.drawing.distances:
        inside = (_SMOOTHING * width, _SMOOTHING * height)
        picture.paste(_distance_map(view, start, inside), (edge, edge))
    pen.rectangle((edge, edge, size[0] - edge, size[1] - edge), None, colors[WALL], _SMOOTHING)
    points: Iterable[_Point] = map(place, view.solution.cells())
    if stretched:
        points = [place(start), *_averaged(points, int(view.height == longer)), place(finish)]
    for line in pairwise(point for point, _ in groupby(points)):
        pen.line(line, colors[PATH], 2 * _SMOOTHING)
    # A cross and a disc, which differ in a grey copy too.
    (x, y), radius = place(finish), _MARK_RADIUS * _SMOOTHING
    for rise in (radius, -radius):
        pen.line((x - radius, y - rise, x + radius, y + rise), colors[FINISH], 4 * _SMOOTHING)
    x, y = place(start)
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), colors[START])
    picture.reduce(_SMOOTHING).save(file, "PNG")


OVERVIEW = Format(write_overview, options={"colors"})
