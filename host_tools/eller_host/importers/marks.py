"""Works out a maze's own ends from its marks and from the gaps in its border."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .sheet import LABEL, TRAILS, WALL, Piece

MOST_OF_A_KIND = 10_000  # marks or gaps, whose places are kept

_PAIRS = (("S", "EFG"), ("A", "B"), ("P", "."))  # a start, and what may be its finish
_MOST_KINDS = 6  # with more than these, and digits among them, letters are numbers too
_MOST_NAMED = 5


class Place(NamedTuple):
    line: int
    tile: int
    number: int  # of its line in the file


class Choice(NamedTuple):
    """The ends that were chosen. It has no `start` if no mark or gap suggests any."""

    start: Place | None = None
    goals: tuple[Place, ...] = ()
    codes: tuple[int, ...] = ()  # of the marks that were used
    unclear: int | None = None  # the line of a mark or a gap that leaves the choice open


class Marks:
    def __init__(self, names: dict[int, str]) -> None:
        self._names = names
        self._counts: Counter[int] = Counter()
        self._places: dict[int, list[Place]] = defaultdict(list)

    def add(self, piece: Piece, top: int) -> None:
        at = np.flatnonzero(piece.tiles > WALL)
        codes = piece.tiles.ravel()[at]
        for code in np.flatnonzero(np.bincount(codes)).tolist():
            found, places = at[codes == code], self._places[code]
            self._counts[code] += len(found)
            for index in found[: MOST_OF_A_KIND - len(places)].tolist():
                line, tile = divmod(index, piece.tiles.shape[1])
                places.append(Place(top + line, tile, piece.numbers[line]))

    def name(self, code: int) -> str:
        return self._names.get(code) or ("labels" if code == LABEL else f"'{chr(code)}'")

    def code_at(self, place: Place, choice: Choice) -> int | None:
        """Return the mark that makes `place` an end, or None if it is only a gap."""
        return next((code for code in choice.codes if place in self._places[code]), None)

    def choose(self, gaps: list[Place], cell_of: Callable[[Place], object]) -> Choice:
        codes = self._possible_ends()
        half_a_pair: list[int] = []
        for first, lasts in _PAIRS:
            starts, goals = self._letters(codes, first), self._letters(codes, lasts)
            if starts and goals:
                begins = list({cell_of(p): p for p in self._all(starts)}.values())
                if len(begins) > 1 or max(map(self._counts.__getitem__, goals)) > MOST_OF_A_KIND:
                    return Choice(unclear=max(self._all(starts + goals)).number)
                return Choice(begins[0], tuple(self._all(goals)), (*starts, *goals))
            if first == "S":
                half_a_pair = starts + goals

        lone = [code for code in codes if code not in TRAILS or not (gaps or codes[1:])]
        if sum(self._counts[code] for code in lone) == 2:
            one, other = sorted(self._all(lone))
            begins, stops = (self._all(self._letters(lone, letters)) for letters in _PAIRS[0])
            if other in begins or one in stops:
                one, other = other, one
            if len(lone) == 2 or not half_a_pair:
                return Choice(one, (other,), tuple(lone))
        if half_a_pair:
            return self._with_a_gap(half_a_pair, gaps, cell_of)
        if len(gaps) == 1 and self._counts.total() == 1 and codes:
            (mark,) = self._all(codes)
            if cell_of(mark) != cell_of(gaps[0]):
                return Choice(mark, (gaps[0],), tuple(codes))
        if len(gaps) == 2:
            return Choice(gaps[0], (gaps[1],))
        return Choice(unclear=max(gaps).number if gaps else None)

    def not_understood(self, choice: Choice) -> str:
        """Return in words the marks that `choice` does not use."""
        unused = [code for code in sorted(self._counts) if code not in choice.codes]
        names = [self.name(code) for code in unused if code not in TRAILS]
        more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
        return ", ".join(names[:_MOST_NAMED]) + more

    def _with_a_gap(
        self, codes: list[int], gaps: list[Place], cell_of: Callable[[Place], object]
    ) -> Choice:
        """Choose when only one end is marked. The other may be the one gap not beside it."""
        marks = self._all(codes)
        cells = set(map(cell_of, marks))
        others = [gap for gap in gaps if cell_of(gap) not in cells]
        if len(others) == 1 and not self._letters(codes, "S"):
            return Choice(others[0], tuple(marks), tuple(codes))
        if len(others) == 1 and len(cells) == 1:
            return Choice(marks[0], (others[0],), tuple(codes))
        return Choice(unclear=max(marks + gaps).number)

    def _possible_ends(self) -> list[int]:
        codes = [code for code in self._counts if code != LABEL]
        if len(codes) > _MOST_KINDS and any(chr(code).isdigit() for code in codes):
            # Distances in base 16 or 36 are of one case, so the other may still mark the ends.
            small = any(chr(code).islower() for code in codes)
            if ord("a" if small else "A") in codes:
                return [code for code in codes if small and chr(code).isupper()]
        return codes

    def _letters(self, codes: list[int], letters: str) -> list[int]:
        """Return the first of `letters` that is among `codes`, trying capitals first."""
        return [code for code in (letters + letters.lower()).encode() if code in codes][:1]

    def _all(self, codes: list[int]) -> list[Place]:
        return [place for code in codes for place in self._places[code]]
