"""Chooses winding mazes that grow in size, and whose difficulty never falls."""

import random
from math import ceil
from typing import NamedTuple

from ..analysis.difficulty import difficulty
from ..jit import compiler
from ..progress import Meter, Reporter
from ..sources.generated import Generated, generate
from ..sources.producer import PcMaze, make_rows

Shape = tuple[int, int]  # width and height, in cells

_SEEDS = 1_000_000  # six digits are soon typed in from paper
_CANDIDATES = 12  # at a time
_MOST_ROUNDS = 5  # of candidates, for one puzzle
_NEAR_ENOUGH = 0.06  # of the difficulty aimed at
_EASY, _HARD = 2, -3  # the ranks among their candidates at which the first and the last are aimed


class Puzzle(NamedTuple):
    maze: Generated
    difficulty: int
    rows: bytes


def _candidates(shape: Shape, dice: random.Random, effort: int) -> list[Puzzle]:
    """Return some new puzzles of this `shape`, the easiest first."""
    found = []
    for _ in range(_CANDIDATES):
        # Of the ways to draw, only random() is the same in every version of Python.
        maze = generate(*shape, int(dice.random() * _SEEDS)).plain
        kernel = PcMaze(*shape, *maze.recipe, compiler=compiler(effort))
        rows, (start, finish, _gates) = make_rows(kernel, shape[1]), maze.corners()
        found.append(Puzzle(maze, difficulty(rows, maze.width, start, finish, effort), rows))
    return sorted(found, key=lambda puzzle: puzzle.difficulty)


def _nearest(
    shape: Shape, aim: int, least: int, used: set[bytes], dice: random.Random, effort: int
) -> Puzzle:
    """Return a puzzle near the difficulty `aim`: if possible, not `used` nor below `least`."""

    def faults(puzzle: Puzzle) -> tuple[bool, bool, int]:
        return puzzle.rows in used, puzzle.difficulty < least, abs(puzzle.difficulty - aim)

    drawn: list[Puzzle] = []
    for _ in range(_MOST_ROUNDS):
        drawn += _candidates(shape, dice, effort)
        best = min(drawn, key=faults)
        if faults(best) <= (False, False, ceil(_NEAR_ENOUGH * aim)):
            break
    return best


def _between(first: int, last: int, number: int, count: int) -> int:
    return first + round((last - first) * number / max(1, count - 1))


def rising_puzzles(
    count: int, smallest: Shape, largest: Shape, seed: int, reporter: Reporter
) -> list[Puzzle]:
    """Return `count` puzzles whose size and difficulty rise in steps as even as possible."""
    dice = random.Random(seed)
    widths, heights = zip(smallest, largest, strict=True)
    shapes = [(_between(*widths, n, count), _between(*heights, n, count)) for n in range(count)]
    cells = sum(width * height for width, height in shapes)
    meter = Meter("choosing", cells, 0, reporter)
    effort = _CANDIDATES * cells  # No one maze would repay compiling the loops, but all may.
    easiest = _candidates(smallest, dice, effort)[_EASY].difficulty
    hardest = _candidates(largest, dice, effort)[_HARD].difficulty
    chosen: list[Puzzle] = []
    for number, shape in enumerate(shapes):
        aim = _between(easiest, hardest, number, count)
        least = chosen[-1].difficulty if chosen else 0
        used = {puzzle.rows for puzzle in chosen}
        chosen.append(_nearest(shape, max(aim, least), least, used, dice, effort))
        meter.add(shape[0] * shape[1])
    # This moves only a puzzle for which no seed was hard enough.
    return sorted(chosen, key=lambda puzzle: puzzle.difficulty)
