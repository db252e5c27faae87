"""The options of a drawing, and their checks."""

from dataclasses import dataclass, field
from numbers import Integral

from eller.printer.receipt import BAND_LINES, MAX_BAND_LINES

from ..analysis.ends import as_cell, check_one_choice
from ..errors import Advice, EllerError
from ..model import COLORS, Cell, whole_numbers
from .lengths import millimetres, paper_size

STYLES = ("lines", "blocks", "box", "digits")

_MOST_PIXELS = 1000
_WIDEST_CORRIDOR = 100
_LEAST_MM, _MOST_MM = 0.01, 1000
_NO_COLOR = ("none", "transparent")
# Ratios of brightness. Thin walls need more than the marks, which also stand out by their hue.
_LEAST_WALL_CONTRAST, _LEAST_MARK_CONTRAST = 1.5, 1.1
_CHANNEL_WEIGHTS = (0.2126, 0.7152, 0.0722)  # of red, green and blue, as the eye sees them
_GAMMA = 2.2
_GLARE = 0.05  # the light that even black gives back


def contrast(*colors: bytes) -> float:
    """Return how many times brighter one of two `colors` is than the other."""
    darker, lighter = sorted(
        sum(w * (value / 255) ** _GAMMA for w, value in zip(_CHANNEL_WEIGHTS, color, strict=True))
        for color in colors
    )
    return (lighter + _GLARE) / (darker + _GLARE)


@dataclass(frozen=True)
class Drawing:
    """What the user asks of a drawing.

    `style` is for text: lines, blocks, box or digits.
    `ends` marks the corners, and `farthest` the two cells with the longest path between them.
    `start` and `finish` mark any cells, each as (x, y).
    `solution` draws the path, and `imperfect` accepts loops and sealed cells on the way.
    `crop` is a window of cells, as (x, y, width, height).
    `overview` draws only the solution's course, and `distances` colours that by distance.
    `sets` shows each cell's set, step by step.
    `cell` and `wall` are widths, in pixels or as a length such as "6mm".
    `colors` gives a colour for any of background, wall, path, start and finish.
    `paper` is a name such as "a4", or WxH in millimetres.
    `outline` draws the walls as closed shapes.
    `corridor` is how many tiles wide a passage is, in an array or the style blocks.
    `band` is how many lines of dots a receipt sends at a time.
    """

    style: str = "lines"
    ends: bool = False
    farthest: bool = False
    start: Cell | None = None
    finish: Cell | None = None
    solution: bool = False
    crop: tuple[int, int, int, int] | None = None
    overview: bool = False
    cell: int | str | None = None
    wall: int | str | None = None
    colors: dict[str, str] = field(default_factory=dict)
    paper: str = "a4"
    sets: bool = False
    distances: bool = False
    imperfect: bool = False
    outline: bool = False
    band: int = BAND_LINES
    corridor: int = 1

    def __post_init__(self) -> None:
        self._make_numbers_plain()
        check_one_choice(self.ends, self.farthest, self.start, self.finish)
        if self.style not in STYLES:
            raise EllerError(f"style must be one of {', '.join(STYLES)}")
        paper_size(self.paper)
        self._check_widths()
        for name, most in (("band", MAX_BAND_LINES), ("corridor", _WIDEST_CORRIDOR)):
            if not isinstance(number := getattr(self, name), int) or not 1 <= number <= most:
                raise EllerError(f"{name} must be a whole number from 1 to {most}")
        if self.distances:
            object.__setattr__(self, "overview", True)
        if self.overview and self.crop:
            raise EllerError(advice=Advice.OVERVIEW_IS_WHOLE)
        if self.colors:
            self.palette()

    def _make_numbers_plain(self) -> None:
        plain: dict[str, object] = {
            "start": as_cell("start", self.start),
            "finish": as_cell("finish", self.finish),
        }
        if self.crop is not None:
            plain["crop"] = whole_numbers("crop", self.crop, 4)
        for name in ("cell", "wall", "band", "corridor"):
            if isinstance(size := getattr(self, name), Integral):
                plain[name] = int(size)
        for name, value in plain.items():
            object.__setattr__(self, name, value)  # the way round `frozen`

    def _check_widths(self) -> None:
        for size in (self.cell, self.wall):
            if isinstance(size, int) and not 1 <= size <= _MOST_PIXELS:
                raise EllerError(f"must be from 1 to {_MOST_PIXELS} pixels", Advice.PIXELS)
            if not isinstance(size, int | None):
                if (length := millimetres(size)) is None:
                    problem = f"take a whole number of pixels or a length like 6mm, not '{size}'"
                    raise EllerError(problem, Advice.PIXELS)
                if not _LEAST_MM <= length <= _MOST_MM:
                    raise EllerError(f"must be from {_LEAST_MM} to {_MOST_MM} mm", Advice.PIXELS)
        if {type(self.cell), type(self.wall)} == {int, str}:
            raise EllerError("must both be pixels, or both be lengths like 6mm", Advice.PIXELS)

    @property
    def pixels(self) -> tuple[int | None, int | None]:
        """The cell and the wall, if they are given in pixels."""
        cell, wall = (size if isinstance(size, int) else None for size in (self.cell, self.wall))
        return cell, wall

    @property
    def real_cell(self) -> float | None:
        """In millimetres, if it is given as a length."""
        return millimetres(self.cell)

    @property
    def real_wall(self) -> float | None:
        return millimetres(self.wall)

    @property
    def transparent(self) -> bool:
        return str(self.colors.get("background", "")).lower() in _NO_COLOR

    @property
    def solves(self) -> bool:
        """Whether the maze must be walked in memory first."""
        return self.solution or self.overview or self.farthest

    @property
    def needs_whole_maze(self) -> bool:
        """Whether anything must be known of the maze before its first row is drawn."""
        asked = (self.farthest, self.start, self.finish, self.solution, self.crop, self.overview)
        return any(asked)

    def color_warnings(self) -> list[str]:
        """Return a warning for each part that is drawn and hardly differs from the background."""
        if not self.colors or self.transparent:
            return []
        least = {"wall": _LEAST_WALL_CONTRAST}
        if self.solution or self.overview:
            least["path"] = _LEAST_MARK_CONTRAST
        if self.solves or self.ends or self.start or self.finish:
            least["start"] = least["finish"] = _LEAST_MARK_CONTRAST
        colors = dict(zip(COLORS, self.palette(), strict=True))
        background = colors["background"]
        return [
            f"the {part} colour #{colors[part].hex()} is hard to see on the background "
            f"#{background.hex()}: change one of them"
            for part in least
            if contrast(colors[part], background) < least[part]
        ]

    def palette(self) -> list[bytes]:
        """Return the red, green and blue of each tile code, with white for transparent."""
        from PIL import ImageColor

        if unknown := self.colors.keys() - COLORS.keys():
            raise EllerError(f"there is no '{unknown.pop()}' to colour, only {', '.join(COLORS)}")
        colors = COLORS | self.colors
        if self.transparent:
            colors["background"] = COLORS["background"]
        try:
            return [bytes(ImageColor.getrgb(str(color))[:3]) for color in colors.values()]
        except ValueError as error:
            raise EllerError(f"bad colour ({error}): use a name such as navy, or #rrggbb") from None
