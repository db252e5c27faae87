"""Makes a source of a reader's tiles."""

from collections.abc import Iterator

from ..errors import Advice, Unclear
from ..model import Ends, Imported, Source
from .describing import describe
from .sheet import WALL, Mask, Sheet
from .storage import TileStore
from .survey import Survey


class TiledMaze(Source):
    """The maze in `sheet`, which was read from the file `name`.

    Its rows have the border closed. The gaps in that border and the marks give its own ends.
    """

    def __init__(self, sheet: Sheet, name: str) -> None:
        self._tiles = TileStore()
        self._survey = survey = Survey(name, sheet)
        try:
            for piece in sheet.pieces:
                walls = piece.tiles == WALL
                self._tiles.add(walls)
                survey.add(piece, walls)
            survey.conclude()
        except BaseException:
            self.close()
            raise
        super().__init__(survey.width, survey.height, None)
        side = survey.open_side
        self.imported = Imported(
            cut=f"its {side} border is open, as if the rest were cut off" if side else "",
            goals=list(dict.fromkeys(map(survey.cell_of, survey.choice.goals))),
            gaps=survey.gaps,
            tile_map=survey.tile_map,
            solid_cells=survey.walls if survey.tile_map else 0,
        )
        self.imported = self.imported._replace(assumed=describe(self, survey, sheet.form))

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
        if self.imported.tile_map and self._survey.open_tiles:
            return Ends(*self._survey.open_tiles)
        return super().corners()

    def own_ends(self) -> Ends:
        survey, choice = self._survey, self._survey.choice
        if choice.unclear is not None and self.cells > 1:
            problem = "the marks and gaps do not make one start and one finish"
            raise Unclear(survey.name, choice.unclear, problem, Advice.NAME_THE_ENDS, survey.unit)
        if not choice.start or self.cells == 1:
            return self.corners()
        start, finish = survey.cell_of(choice.start), self.imported.goals[0]
        gates = [(2 * start[0] + 1, 0), (2 * finish[0] + 1, survey.lines - 1)]
        through = list(survey.gaps) == gates and (start[1], finish[1] + 1) == (
            0,
            self.height,
        )
        return Ends(start, finish, through and len(self.imported.goals) == 1)
