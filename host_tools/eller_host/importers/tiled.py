"""Makes a source of a reader's tiles, with a note that tells the user how the file was read."""

from collections.abc import Iterator

from ..errors import Question
from ..model import Ends, Imported, Source
from .sheet import FAINT, TRAILS, Mask, Sheet
from .storage import TileStore
from .survey import Survey

_MOST_NAMED = 5


class TiledMaze(Source):
    """The maze in `sheet`, which was read from the file `name`.

    Its rows have the border closed. The gaps in that border and the marks give its own ends.
    """

    def __init__(self, sheet: Sheet, name: str) -> None:
        self._name, self._tiles = name, TileStore()
        self._survey = survey = Survey(name, sheet, self._tiles)
        super().__init__(survey.width, survey.height, None)
        side, choice = survey.open_side, survey.choice
        cut = f"its {side} border is open, as if the rest were cut off" if side else ""
        size = f"a tile map of {self}, solved tile by tile" if survey.tile_map else f"{self} cells"
        parts = [f"read as {sheet.form}", size, *self._about_the_ends(), cut]
        self.imported = Imported(
            assumed="; ".join(filter(None, parts)),
            cut=cut,
            goals=[] if choice.doubt else [goal.cell for goal in choice.ends[1:]],
            has_ends=bool(choice.ends or choice.doubt),
            gaps=[] if survey.tile_map else survey.gaps,
            tile_map=survey.tile_map,
            solid_cells=survey.walls if survey.tile_map else 0,
        )

    def _about_the_ends(self) -> Iterator[str]:
        (ends, doubt), (first, last) = self._survey.choice, self._survey.corners
        if doubt:
            yield "its ends are unclear"
        elif not ends:
            yield "no ends are marked, so they are {},{} and {},{}".format(*first, *last)
        else:
            nearest = f"the nearest of {len(ends) - 1} marked {ends[1].name}"
            yield f"its ends are {ends[0]} and {nearest if ends[2:] else ends[1]}"
        known = {*TRAILS, FAINT, *(end.code for end in ends if not doubt)}
        if names := [own[0].name for code, own in self._survey.marks.items() if code not in known]:
            more = f" and {len(names) - _MOST_NAMED} more" if names[_MOST_NAMED:] else ""
            yield f"not understood, and taken for floor: {', '.join(names[:_MOST_NAMED])}{more}"

    def bands(self, first: int = 0, stop: int | None = None) -> Iterator[bytes]:
        first, end = self.span(first, stop)
        assert end is not None
        rows = self._tiles.rows_of_tiles if self.imported.tile_map else self._tiles.rows_of_cells
        for y in range(first, end, self.band_rows):
            yield rows(y, min(y + self.band_rows, end)).tobytes()

    def close(self) -> None:
        self._tiles.close()

    def solid(self, first: int, stop: int) -> Mask:
        return self._tiles.solid(first, stop)

    def corners(self) -> Ends:
        first, last = self._survey.corners
        return Ends(first, last, gates=not self.imported.tile_map)

    def own_ends(self) -> Ends:
        ends, doubt = self._survey.choice
        if self.cells == 1 or not (ends or doubt):
            return self.corners()
        start, finish = [end.cell for end in ends[:2]] or self._survey.corners
        if doubt:
            likeliest = " and ".join(map(str, ends[:2])) or "the corners"
            problem = f"{self._name}: {doubt}. The likeliest ends are {likeliest}"
            raise Question(problem, start=start, finish=finish)
        bottom = self._tiles.size[1] - 1
        gates = [(2 * start[0] + 1, 0), (2 * finish[0] + 1, bottom)]
        is_through = self.imported.gaps == gates and (start[1], finish[1]) == (0, bottom // 2 - 1)
        return Ends(start, finish, is_through and len(ends) == 2)
