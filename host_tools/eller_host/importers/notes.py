"""Reads a maze's size and ends from its notes: the lines round it, or the keys beside it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from ..model import Cell

_START, _FINISH = "start|entr[ya]|begin|source", "end|finish|goal|exit|target|dest"
_END_WORD = re.compile(rf"(?<![a-z])(?:is_?)?(?:({_START})|{_FINISH})", re.IGNORECASE)
_PLACE = r"\D{0,12}\d|top|bottom|upper|lower"
_END_KEY = rf"{_END_WORD.pattern}\w*|\b(?:[sefgt]_?[xyrc]|[xy][012])\b"  # or sx, e_y, x0
_END_AS_A_KEY = re.compile(rf"""(?:{_END_KEY})["']? ?[:=] ?(?:{_PLACE})""", re.IGNORECASE)
_AXIS = r"""\b(x|y|r|c|row|col|column)["']? ?[:=]? ?"""
_PAIR = rf"(?:{_AXIS})?(?P<one>\d+)[ \t,;]+(?:\W?{_AXIS})?(?P<two>\d+)"
_ANY_PAIR = re.compile(rf"[\[({{](?=.{{1,20}},)\W?{_PAIR}[\])}}]|[:=] ?\d+, ?\d\d?$", re.IGNORECASE)
_NAMED_PAIR = re.compile(rf"{_END_WORD.pattern}\D{{0,20}}?{_PAIR}", re.IGNORECASE)
_ONLY_NUMBERS = re.compile(r"(?:[\d\s,;()\[\]]|->)*")
_NUMBER = re.compile(r"\d{1,9}")
_TWO_PAIRS = 4  # numbers
_NUMBERS_OF_A_HEADER = 6  # on one line: the size, the start and the finish
_LONGEST_NOTE = 300


def _numbers(note: str) -> list[int]:
    """Return the numbers in `note`, unless they number the columns."""
    numbers = list(map(int, _NUMBER.findall(note[:_LONGEST_NOTE])))
    is_ruler = len(numbers) > 2 and all(b in (a + 1, a + 2, 0) for a, b in pairwise(numbers))
    return [] if is_ruler and "," not in note else numbers


def end_named_by(word: str) -> bytes:
    """Return b"S" for a word such as "isStart", b"E" for one such as "goal", and otherwise b""."""
    end = _END_WORD.match(word)
    return b"" if not end else b"S" if end[1] else b"E"


def states_size(notes: Sequence[str], size: tuple[int, int]) -> bool:
    """Return whether the notes give both sides of `size`, in whatever words."""
    return set(size) <= {number for note in notes for number in _numbers(note)}


def coordinates(notes: Sequence[str], sizes: Sequence[tuple[int, int]]) -> list[list[Cell]] | None:
    """Return the start and the finish that the notes give, once with x first and once with y.

    Return None if they give no ends, and nothing if it is unclear which numbers those are.
    A first pair that is one of `sizes` is no end.
    """
    notes = [note[:_LONGEST_NOTE] for note in notes]
    named = [pair for note in notes for pair in _NAMED_PAIR.finditer(note)]
    named.sort(key=lambda pair: not pair[1])  # the start comes first
    numbers = [int(pair[part]) for pair in named for part in ("one", "two")]
    if not named:
        for note in filter(_ONLY_NUMBERS.fullmatch, notes):
            if 1 < len(found := _numbers(note)) <= _NUMBERS_OF_A_HEADER or "(" in note:
                numbers += found
    if not named and sorted(numbers[:2]) in map(sorted, sizes):
        del numbers[:2]
    if not numbers:
        pairs = (sorted(_numbers(pair[0])) for note in notes for pair in _ANY_PAIR.finditer(note))
        has_others = any(pair not in map(sorted, sizes) for pair in pairs)
        is_a_column = sum(note.strip().isdecimal() for note in notes) >= _TWO_PAIRS
        return [] if has_others or is_a_column or any(map(_END_AS_A_KEY.search, notes)) else None
    if len(numbers) != _TWO_PAIRS or [bool(pair[1]) for pair in named] not in ([], [True, False]):
        return []
    axis = (named[0][2] or "").lower()[:1] if named else ""
    ends = [(numbers[0], numbers[1]), (numbers[2], numbers[3])]
    turned = [(x, y) for y, x in ends]
    return [ends] if axis in ("x", "c") else [turned] if axis else [ends, turned]


def meanings(orders: list[list[Cell]], may_count_cells: bool) -> Iterator[list[Cell]]:
    """Yield the tiles that `orders` could mean, as they may count tiles or cells, from 0 or 1."""
    for first, ends in product((0, 1), orders):
        yield [(x - first, y - first) for x, y in ends]
        if may_count_cells:
            yield [(2 * (x - first) + 1, 2 * (y - first) + 1) for x, y in ends]
