"""Works out a maze's own ends from its marks, the gaps in its border and the notes round it.

The ends are certain only if all of these that could give them agree.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..model import Cell
from .sheet import FAINT, LABEL, TRAILS

GAP = "the gap"
MOST_OF_A_KIND = 10_000  # marks or gaps, whose places are kept

_STARTS, _FINISHES = b"Ss", b"EFGefg"
_PAIRS = ((_STARTS, _FINISHES), (b"Aa", b"Bb"), (b"P", b"."))  # a start, and what may be its finish
_STEPS = TRAILS + b"<>^v"  # marks that lead along a path
_MOST_TIPS = 4  # of a trail, even if it is broken
_MOST_KINDS = 6  # with more than these, and digits among them, letters are numbers too


class Spot(NamedTuple):
    """A cell that may be an end, and what singles it out."""

    cell: Cell
    name: str
    code: int = 0  # of its mark, if it has one

    def __str__(self) -> str:
        return "{} at {},{}".format(self.name, *self.cell)


class Clues(NamedTuple):
    """All that a file shows of its ends."""

    marks: dict[int, list[Spot]]  # by their codes, in reading order, and at most one in a cell
    gaps: list[Spot]
    stated: list[list[Spot]] | None  # each meaning that fits the coordinates in its notes, if any
    cells: int
    corners: list[Cell]
    doors_of: Callable[[Cell], list[Cell]]  # gives the cells that are one step from a cell


class Choice(NamedTuple):
    """The start and then the goals, or none for the corners."""

    ends: Sequence[Spot] = ()
    doubt: str = ""  # why these are only the likeliest


def _possible_ends(marks: dict[int, list[Spot]]) -> dict[int, list[Spot]]:
    """Leave out labels, unless there are just two, and distances in base 16 or 36."""
    marks = {code: spots for code, spots in marks.items() if code != LABEL or len(spots) == 2}
    if len(marks) > _MOST_KINDS and any(chr(code).isdigit() for code in marks):
        are_small = any(chr(code).islower() for code in marks)
        if ord("a" if are_small else "A") in marks:
            return {code: marks[code] for code in marks if are_small and chr(code).isupper()}
    return marks


def _first_of(marks: dict[int, list[Spot]], letters: bytes) -> list[Spot]:
    return next((marks[code] for code in letters if code in marks), [])


def _in_order(spots: list[Spot]) -> list[Spot]:
    """Return them in reading order, but with a start or a 1 first and a finish last."""
    return sorted(spots, key=lambda s: (s.code not in b"Ss1", s.code in _FINISHES, s.cell[::-1]))


def _by_marks(marks: dict[int, list[Spot]], clues: Clues) -> Choice:
    """Choose by marks that are no pair of letters: lone ones, and the tips of a trail."""
    marked = {spot.cell: spot for spots in marks.values() for spot in spots}
    trails = {code for code, spots in marks.items() if len(spots) > (1 if code in _STEPS else 2)}
    trails |= marks.keys() & {FAINT, LABEL}
    lone = _in_order([spot for code in marks if code not in trails for spot in marks[code]])
    marked |= {spot.cell: spot for spot in lone}
    links = {cell: sum(other in marked for other in clues.doors_of(cell)) for cell in marked}
    tips = _in_order([marked[cell] for cell in marked if links[cell] < 2])
    is_cut_short = any(len(spots) >= MOST_OF_A_KIND for spots in marks.values())
    has_forks = max(links.values()) > 2
    if len(tips) == 2 and not (has_forks or is_cut_short):
        is_plain = all(code in _STEPS for code in trails) or [t.cell for t in tips] == clues.corners
        is_sure = set(lone) == set(tips) or (is_plain and set(lone) < set(tips))
        return Choice(tips, "" if is_sure else "its marks may not be its ends")
    if len(lone) == 2 and len(trails - {FAINT}) < 2:
        return Choice(lone)
    is_everywhere = 2 * len(marked) > clues.cells or is_cut_short
    if is_everywhere and not lone and (has_forks or len(tips) > _MOST_TIPS):
        return Choice()  # what is in most of the cells is decoration
    if len(lone) == 1:
        others = [Spot(cell, "the corner") for cell in clues.corners if cell != lone[0].cell]
        lone = [*lone, *others[-1:]] if lone[0].code in _STARTS else [*others[:1], *lone]
    return Choice(lone[:2], "its marks do not make one start and one finish")


def _by_marks_and_gaps(marks: dict[int, list[Spot]], clues: Clues) -> Choice:
    for starts, goals in ([_first_of(marks, letters) for letters in pair] for pair in _PAIRS):
        if starts and goals:
            is_sure = len(starts) == 1 and len(goals) < MOST_OF_A_KIND
            return Choice([starts[0], *goals], "" if is_sure else "it marks too many ends")
    gaps, choice = clues.gaps, _by_marks(marks, clues) if marks else Choice()
    is_marked = bool(choice.ends) and not any(end.code in _STEPS for end in choice.ends)
    if not gaps:
        return choice
    if is_marked and not choice.doubt:
        is_elsewhere = len(gaps) == 2 and {s.cell for s in gaps} != {s.cell for s in choice.ends}
        return Choice(choice.ends, "it has both two marks and two gaps" if is_elsewhere else "")

    # Where only one end is marked, the other is the one gap that is not beside it.
    every_mark = [spot for spots in marks.values() for spot in spots]
    starts, goals = _first_of(marks, _STARTS), _first_of(marks, _FINISHES)
    if not (starts or goals) and len(every_mark) == len(gaps) == 1:
        starts = every_mark
    others = [gap for gap in gaps if gap.cell not in {spot.cell for spot in starts + goals}]
    if len(others) == 1 and (goals or len(starts) == 1):
        return Choice([*starts, *others, *goals])
    if len(gaps) == 2 and not (starts or goals):
        return Choice(gaps)
    likeliest = [*starts[:1], *others[: 2 - bool(starts) - bool(goals)], *goals[:1]]
    doubt = "its marks and gaps do not make one start and one finish"
    return Choice(likeliest if likeliest[1:] else choice.ends, doubt)


def choose_ends(clues: Clues) -> Choice:
    """Choose by marks if they are clear. Coordinates must have one meaning, and suit any gaps."""
    choice = _by_marks_and_gaps(_possible_ends(clues.marks), clues)
    cells = {end.cell for end in choice.ends}
    is_sure = bool(choice.ends) and not choice.doubt
    if clues.stated is None or (is_sure and all(end.code for end in choice.ends)):
        return choice
    if agreeing := [ends for ends in clues.stated if {end.cell for end in ends} == cells]:
        return Choice(agreeing[0])
    if len(clues.stated) == 1 and not is_sure:
        return Choice(clues.stated[0])
    likeliest = choice.ends if is_sure or not clues.stated else clues.stated[0]
    return Choice(likeliest, "it has numbers that may be its ends, but they have no one meaning")
