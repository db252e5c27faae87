"""Eller's algorithm on one page. Copy this file: it needs no other, and makes eller's own mazes.

It remembers one thing: which cells of the current row are connected through the rows above. Those
form a *set*. `sets[x]` points left, to another cell of x's set. The leftmost points to itself.
"""

from random import getrandbits


def join_neighbours(sets: list[int], rolls: bytearray, threshold: int) -> bytearray:
    """Rule 1: join neighbours by chance, but never two of one set, as that would close a loop."""
    open_east = bytearray(len(sets))
    for x in range(1, len(sets)):
        left, here = set_of(sets, x - 1), set_of(sets, x)
        if left != here and rolls[x] < threshold:
            open_east[x - 1] = True
            sets[max(left, here)] = min(left, here)
    return open_east


def open_floors(sets: list[int], rolls: bytearray, threshold: int) -> bytearray:
    """Rule 2: open floors by chance, and at least one in every set, or it would be cut off."""
    lowest = list(range(len(sets)))  # for each set, its cell with the lowest roll
    for x in range(len(sets)):
        if rolls[x] < rolls[lowest[set_of(sets, x)]]:
            lowest[set_of(sets, x)] = x
    return bytearray(rolls[x] < threshold or x == lowest[set_of(sets, x)] for x in range(len(sets)))


def set_of(sets: list[int], x: int) -> int:
    """Return the leftmost cell of x's set, which names it."""
    while sets[x] != x:
        x = sets[x]
    return x


def sets_below(sets: list[int], open_south: bytearray) -> list[int]:
    """A cell below an open floor stays in its set. Each of the others starts a new one."""
    below, leftmost = list(range(len(sets))), [len(sets)] * len(sets)
    for x in range(len(sets)):
        if open_south[x]:
            name = set_of(sets, x)
            below[x] = leftmost[name] = min(leftmost[name], x)
    return below


def rows(  # type: ignore[no-untyped-def]
    width: int,
    height: int | None = None,
    seed: int | None = None,
    join: float | None = None,
    drop: float | None = None,
):
    """Yield (open_east, open_south) for each row: two bytearrays, with 1 where a cell is open.

    With no height it is endless, until `send(True)` on the generator returns a row that closes it.
    `join` and `drop` are the chances, from 0 to 1, of a passage sideways and of one downwards.
    """
    if width < 1 or (height is not None and height < 1):
        raise ValueError("the width and the height must be 1 or more")
    seed = getrandbits(32) if seed is None else seed
    join_under, drop_under = thresholds(width, height, join, drop)
    sets, y, closing = list(range(width)), 0, False
    while not closing and y + 1 != height:
        join_rolls, drop_rolls = random_bytes(seed, y, width)
        open_east = join_neighbours(sets, join_rolls, join_under)
        open_south = open_floors(sets, drop_rolls, drop_under)
        sets, y = sets_below(sets, open_south), y + 1
        closing = yield open_east, open_south
    # The last row joins all that it can, and opens no floor.
    yield join_neighbours(sets, bytearray(width), 1), bytearray(width)


def thresholds(width: int, height: int | None, join: float | None, drop: float | None) -> list[int]:
    """Return the two chances in 256ths. By default they make solutions wind through the middle."""
    if join is None and drop is None and width * (height or 1) <= 10**11:
        side, excess = min(width, height or width), 0  # docs/algorithm.md explains these numbers.
        while excess < 40 and (2 * excess + 1) ** 4 * side * side * width <= 520**4:
            excess += 1
        return [154 + excess // 2, 102 + excess - excess // 2]
    pairs = ((join, 150), (drop, 100))
    return [usual if chance is None else int(chance * 256 + 0.5) for chance, usual in pairs]


def random_bytes(seed: int, y: int, width: int) -> tuple[bytearray, bytearray]:
    """Return a join roll and a drop roll for each cell. Any would do, but these are eller's."""
    a, b, c = 0x278DDE6D, 0x21F0AAAD, 0x335A2D97
    left, right = b, c
    for word in (y & 0xFFFFFF, seed & 0xFFFF, seed >> 16, y >> 24) * 2:
        mixed = (left + word) * a & 0x3FFFFFFF
        left, right = mixed ^ (mixed >> 15) ^ right, left
    join_rolls, drop_rolls = bytearray(width), bytearray(width)
    for first in range(0, width, 2):  # One hash has four bytes, for two cells.
        value = 2 * first
        for key, factor in ((left, a), (right, b), (0, c)):
            value = (value + key) * factor & 0xFFFFFFFF
            value ^= value >> 16
        for x in range(first, min(first + 2, width)):
            join_rolls[x], drop_rolls[x], value = value & 255, value >> 8 & 255, value >> 16
    return join_rolls, drop_rolls


if __name__ == "__main__":
    print("+" + "--+" * 12)
    for open_east, open_south in rows(12, 5, seed=7):
        print("|" + "".join("   " if is_open else "  |" for is_open in open_east))
        print("+" + "".join("  +" if is_open else "--+" for is_open in open_south))
