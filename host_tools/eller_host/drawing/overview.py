"""The course of a solution through a maze too big to draw, plain or on a map of distances."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from eller.draw.tiles import FINISH, OPEN, PATH, START, WALL

from ..analysis.distances import LEVELS, Distances, read_grid
from ..analysis.solver import Solution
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

_Points = NDArray[np.int64]  # a row of x and y for each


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


def _path_in_parts(solution: Solution) -> Iterator[_Points]:
    """Yield the cells of `solution` in order, many at a time."""
    for part in solution.parts():
        y, bit = np.divmod(part, 8 * solution.row_bytes)
        yield np.column_stack((bit // 2, y))


def _averaged(parts: Iterable[_Points], along: int) -> _Points:
    """Return the mean of the points in each short stretch of the axis `along`."""
    length = _AVERAGED_PIXELS * _SMOOTHING
    sums: dict[int, _Points] = defaultdict(lambda: np.zeros(3, np.int64))  # x, y and the count
    for points in parts:
        for run in np.split(points, np.flatnonzero(np.diff(points[:, along] // length)) + 1):
            sums[run[0, along] // length] += (*run.sum(0), len(run))
    return np.array([total[:2] // total[2] for total in sums.values()])


def write_overview(view: View, file: BinaryIO) -> None:
    assert view.solution
    start, finish = view.solution.start, view.solution.finish
    colors = [tuple(color) for color in view.drawing.palette()]
    shorter, longer = sorted((view.width, view.height))
    # A maze too thin to see is stretched.
    stretched = longer > _LONG_SIDE and _SHORT_SIDE * longer > _MOST_STRETCH * _LONG_SIDE * shorter
    least = _STRETCHED_SIDE if stretched else _SHORT_SIDE
    width, height = (max(least, _LONG_SIDE * n // longer) for n in (view.width, view.height))

    def place(cells: _Points) -> _Points:
        inside = (cells + 0.5) * (width, height) / (view.width, view.height)
        return np.asarray(np.round(_SMOOTHING * (_MARGIN + inside)), np.int64)

    size = (_SMOOTHING * (width + 2 * _MARGIN), _SMOOTHING * (height + 2 * _MARGIN))
    picture = Image.new("RGB", size, colors[OPEN])
    pen = ImageDraw.Draw(picture)
    edge = _SMOOTHING * _MARGIN
    if view.drawing.distances:
        inside = (_SMOOTHING * width, _SMOOTHING * height)
        picture.paste(_distance_map(view, start, inside), (edge, edge))
    pen.rectangle((edge, edge, size[0] - edge, size[1] - edge), None, colors[WALL], _SMOOTHING)
    first, last = place(np.array([start, finish]))
    course: Iterable[_Points] = map(place, _path_in_parts(view.solution))
    if stretched:
        course = [np.vstack((_averaged(course, int(view.height == longer)), last))]
    before = first
    for points in course:
        moved = points[np.diff(points, axis=0, prepend=[before]).any(1)]
        pen.line(np.vstack((before, moved)).ravel().tolist(), colors[PATH], 2 * _SMOOTHING)
        before = points[-1]
    # A cross and a disc, which differ in a grey copy too.
    (x, y), radius = last, _MARK_RADIUS * _SMOOTHING
    for rise in (radius, -radius):
        pen.line((x - radius, y - rise, x + radius, y + rise), colors[FINISH], 4 * _SMOOTHING)
    x, y = first
    pen.ellipse((x - radius, y - radius, x + radius, y + radius), colors[START])
    picture.reduce(_SMOOTHING).save(file, "PNG")


OVERVIEW = Format(write_overview, options={"colors"})
