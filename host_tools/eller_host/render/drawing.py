"""What the user asks of a drawing."""

from dataclasses import dataclass, field

from ..errors import EllerError
from ..solve import check_one_choice
from ..source import Cell

STYLES = ("lines", "blocks", "box")
PAPERS = ("a4", "letter")

# In the order of the tile codes.
COLORS = {
    "background": "#ffffff",
    "wall": "#000000",
    "path": "#f08c00",
    "start": "#12a150",
    "finish": "#d92b2b",
}


@dataclass(frozen=True)
class Drawing:
    style: str = "lines"
    ends: bool = False
    farthest: bool = False
    start: Cell | None = None
    finish: Cell | None = None
    solution: bool = False
    crop: tuple[int, int, int, int] | None = None  # x, y, width, height
    overview: bool = False
    cell: int | None = None
    wall: int | None = None
    colors: dict[str, str] = field(default_factory=dict)
    paper: str = "a4"

    def __post_init__(self) -> None:
        check_one_choice(self.ends, self.farthest, self.start, self.finish)
        for name, value, allowed in (("style", self.style, STYLES), ("paper", self.paper, PAPERS)):
            if value not in allowed:
                raise EllerError(f"{name} must be one of {', '.join(allowed)}")
        if any(size is not None and not 1 <= size <= 1000 for size in (self.cell, self.wall)):
            raise EllerError("--cell and --wall must be from 1 to 1000 pixels")
        if self.overview and self.crop:
            raise EllerError("an overview shows the whole maze, so it takes no --crop")
        if self.colors:
            self.palette()

    @property
    def needs_whole_maze(self) -> bool:
        """Whether anything must be known of the maze before its first row is drawn."""
        asked = (self.farthest, self.start, self.finish, self.solution, self.crop, self.overview)
        return any(asked)

    def palette(self) -> list[bytes]:
        """Red, green and blue for each tile code."""
        from PIL import ImageColor

        if unknown := self.colors.keys() - COLORS.keys():
            raise EllerError(f"there is no '{unknown.pop()}' to colour, only {', '.join(COLORS)}")
        try:
            return [
                bytes(ImageColor.getrgb(color)[:3]) for color in (COLORS | self.colors).values()
            ]
        except ValueError as error:
            raise EllerError(f"bad colour ({error}): use a name such as navy, or #rrggbb") from None
