"""A Maze as lines of tiles, and as a picture on a `framebuf`, a row at a time."""

from ..compat import Any, Iterator, Rows, const, ptr8
from ..core.recipe import whole
from .pixels import PARTS, Painter
from .tiles import Tiles

_BRIGHTEST = const(0xFFFF)  # in any format, as a framebuf keeps only the bits that it has
_MOST_PIXELS = const(0xFFFF)  # across a framebuf
_NONE_IS_TRANSPARENT = const(-1)


def tile_lines(maze: Rows, ends: bool, solution: bool) -> Iterator[ptr8]:
    """Yield the maze's lines of tiles from the top. Each is valid while two more are made."""
    tiles = Tiles(maze, bytearray() if solution else None)
    if ends or solution:
        tiles.mark_gates(0, maze.width - 1)
    maze.rewind()
    rows = maze.reused_rows()
    if solution:
        from ..solver import solved_rows  # Until it is needed, it takes no memory.

        rows = tiles.following(solved_rows(maze, reuse=True))
    return tiles.lines((row.bits for row in rows), 0, 2 * maze.width + 1)


def draw(
    maze: Rows,
    display: Any,
    x: int,
    y: int,
    cell: int = 7,
    wall: int = 1,
    colors: dict[str, int] | None = None,
    ends: bool = False,
    solution: bool = False,
) -> None:
    """`cell` and `wall` are widths in pixels. `colors` has the display's value for any of PARTS."""
    from framebuf import GS8, RGB565, FrameBuffer  # A PC has none, but can still have the tiles.

    if maze.height is None:
        raise ValueError("an endless maze cannot be drawn whole: give it a height")
    colors = colors or {}
    if not all(part in PARTS for part in colors):
        raise ValueError("colors can name only " + ", ".join(PARTS))
    palette = FrameBuffer(bytearray(2 * len(PARTS)), len(PARTS), 1, RGB565)
    for code, part in enumerate(PARTS):
        palette.pixel(code, 0, colors.get(part, 0 if part == "background" else _BRIGHTEST))

    painter = Painter(whole("cell", cell, 1, _MOST_PIXELS), whole("wall", wall, 1, _MOST_PIXELS))
    codes = bytearray(whole("the picture's width", painter.pixels(maze.width), 1, _MOST_PIXELS))
    pixel_line = FrameBuffer(codes, len(codes), 1, GS8)
    for repeat in painter.scan(tile_lines(maze, ends, solution), codes):
        for _ in range(repeat):
            display.blit(pixel_line, x, y, _NONE_IS_TRANSPARENT, palette)
            y += 1
