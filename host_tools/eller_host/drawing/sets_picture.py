"""The steps of `sets.py` as an SVG: a line of panels for each row, with the sets in colour."""

from collections.abc import Iterator
from typing import BinaryIO

from .format import Format
from .sets import FORCED, REFUSED, RowSteps, check, row_steps
from .view import View

_CELL = 30  # pixels. All other lengths are in cells
_ROWS_ABOVE = 5  # that a panel shows, as they are why two cells are in one set
_LEAST_PANEL_WIDTH = 7  # for its title
_COLORS = ("#8d8", "#8cf", "#fd6", "#f9a", "#b9f", "#fa6", "#6dd", "#ccc", "#cb8", "#e8e")
_PALE = 0.35  # the opacity of the rows above
_CROSS = '<path class="refused" d="M{} {}m-.17 -.17l.34 .34m0 -.34l-.34 .34" stroke="#c00"/>'
_ARROW = '<path class="forced" d="M{} {}m0 -.15v.55m-.17 -.2l.17 .2l.17 -.2" stroke="#03c"/>'


def _text(x: float, y: float, words: object, anchor: str = "start") -> str:
    style = f'fill="#000" stroke="none" text-anchor="{anchor}"'
    return f'<text x="{x}" y="{y}" {style}>{words}</text>'


def _panel(rows: list[RowSteps], colors: dict[int, str]) -> Iterator[str]:
    """Draw `rows`, with each cell in the colour of its set in `after`. The last is the current."""
    walls = [] if rows[0].y else [f"M0 0h{len(rows[0].after)}"]
    for y, row in enumerate(rows):
        style = f'opacity="{1 if row is rows[-1] else _PALE}" shape-rendering="crispEdges"'
        for x, label in enumerate(row.after):
            yield f'<path d="M{x} {y}h1v1h-1z" fill="{colors[label]}" {style}/>'
        walls += [f"M{x} {y}v1" for x, wall in enumerate(row.walls) if wall]
        walls += [f"M{x} {y + 1}h1" for x, floor in enumerate(row.floors) if floor]
    yield f'<path d="{"".join(walls)}" stroke="#000"/>'
    yield from (_text(x + 0.5, y + 0.65, label, "middle") for x, label in enumerate(row.after))
    yield from (_CROSS.format(x, y + 0.5) for x in row.refused)
    yield from (_ARROW.format(x + 0.5, y + 1) for x in row.forced)


def write_picture(view: View, file: BinaryIO) -> None:
    pitch, top = max(view.width, _LEAST_PANEL_WIDTH) + 1, 1.0
    shapes: list[str] = []
    above: list[RowSteps] = []
    colors: dict[int, str] = {}
    for row in row_steps(view):
        for label in row.before:  # A new set takes the colour that the row has least of.
            in_use = [colors.get(other) for other in set(row.before)]
            colors.setdefault(label, min(_COLORS, key=in_use.count))
        merged = dict(zip(row.before, row.after, strict=True))
        joined = [old._replace(after=[merged.get(n, n) for n in old.after]) for old in above]
        shut = row._replace(floors=[True] * view.width, forced=[])
        begun = shut._replace(after=row.before, walls=[True] * (view.width + 1), refused=[])
        origin = "carry the sets down" if row.y else "each cell is a set"
        panels = {
            f"Row {row.y}: {origin}": [*above, begun],
            "Last row: join all" if row.is_last else "Join by chance": [*joined, shut],
        }
        if not row.is_last:
            panels["Drop by chance"] = [*joined, row._replace(refused=[])]
        for index, (title, rows) in enumerate(panels.items()):
            shapes.append(f'<g transform="translate({index * pitch + 0.5} {top})">')
            shapes += [_text(0, -0.3, title), *_panel(rows, colors), "</g>"]
        top += len(above) + 2.4
        above = [*joined, row][-_ROWS_ABOVE:]
    for mark, words in ((_CROSS, REFUSED), (_ARROW, FORCED)):
        shapes += [mark.format(0.7, top - 0.4), _text(1.2, top - 0.2, words)]
        top += 0.8
    width, height = 3 * pitch, top - 0.5
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * _CELL}" '
        f'height="{height * _CELL:.0f}" viewBox="0 0 {width} {height:.1f}" fill="none" '
        'stroke-width=".07" stroke-linecap="round" font-family="sans-serif" font-size=".46">'
        f'<title>The sets of {view.caption}</title><rect width="100%" height="100%" fill="#fff"/>'
    )
    file.writelines(f"{line}\n".encode() for line in (opening, *shapes, "</svg>"))


SETS_PICTURE = Format(write_picture, check=check)
