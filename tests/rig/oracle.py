"""What a maze is, stated plainly with set labels, and searches that share nothing with eller."""

from collections import deque
from itertools import pairwise

M30, M32 = (1 << 30) - 1, (1 << 32) - 1
A, B, C = 0x278DDE6D, 0x21F0AAAD, 0x335A2D97


def dice(seed, y, width):
    """The join byte and the drop byte of each cell of a row."""
    left, right = B, C
    for word in (y & 0xFFFFFF, seed & 0xFFFF, seed >> 16, y >> 24) * 2:
        mixed = (left + word) * A & M30
        left, right = mixed ^ mixed >> 15 ^ right, left
    data = b""
    for pair in range((width + 1) // 2):
        value = 4 * pair
        for key, factor in ((left, A), (right, B), (0, C)):
            value = (value + key) * factor & M32
            value ^= value >> 16
        data += value.to_bytes(4, "little")
    return data[0 : 2 * width : 2], data[1 : 2 * width : 2]


PLAIN = {"join": 150, "drop": 100}


def winding(width, height=None):
    """The default join and drop, by the formula in docs/algorithm.md."""
    side = min(width, height or width)
    excess = min(40, int(260 / (side * side * width) ** 0.25 + 0.5 + 1e-9))
    return {"join": 154 + excess // 2, "drop": 102 + excess - excess // 2}


def rows(width, height, seed, join=None, drop=None, depth=32, first=0, sets=None):
    """Packed rows. `sets` labels the cells of row `first`."""
    usual = PLAIN if (join, drop) != (None, None) else winding(width, height)
    join, drop = usual["join"] if join is None else join, usual["drop"] if drop is None else drop
    sets = list(sets or range(width))
    for y in range(first, height):
        joins, drops = dice(seed, y, width)
        last, bits = y == height - 1, 0
        for x in range(1, width):
            here, left = sets[x], sets[x - 1]
            spanning = set(sets[:x]) & set(sets[x:]) if width > depth else ()
            full = left in spanning and len(spanning) > depth
            if here != left and (last or joins[x] < join or full):
                sets = [left if label == here else label for label in sets]
                bits |= 1 << 2 * x
        below = [(y, x) for x in range(width)]
        for label in () if last else set(sets):
            members = [x for x in range(width) if sets[x] == label]
            for x in [x for x in members if drops[x] < drop] or [
                min(members, key=drops.__getitem__)
            ]:
                below[x] = label
                bits |= 2 << 2 * x
        sets = below
        yield bits.to_bytes((width + 3) // 4, "little")


def checkpoint(sets):
    bits = sum(
        ((label in sets[:x]) + 2 * (label in sets[x + 1 :])) << 2 * x
        for x, label in enumerate(sets)
    )
    return bits.to_bytes((len(sets) + 3) // 4, "little")


def grid(width, packed):
    """2h+1 lists of 2w+1 numbers, 1 for a wall."""
    size = (width + 3) // 4
    height = len(packed) // size
    tiles = [[1] * (2 * width + 1) for _ in range(2 * height + 1)]
    for y in range(height):
        bits = int.from_bytes(packed[y * size : (y + 1) * size], "little")
        for x in range(width):
            tiles[2 * y + 1][2 * x + 1] = 0
            tiles[2 * y + 1][2 * x] = 1 - (bits >> 2 * x & 1)
            tiles[2 * y + 2][2 * x + 1] = 1 - (bits >> 2 * x + 1 & 1)
    return tiles


def maze_grid(width, height, seed, **settings):
    return grid(width, b"".join(rows(width, height, seed, **settings)))


def search(tiles, start):
    """Breadth first: each reachable cell's predecessor, nearest cells first."""
    came, todo = {start: None}, deque([start])
    while todo:
        x, y = cell = todo.popleft()
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            if not tiles[2 * y + 1 + dy][2 * x + 1 + dx] and (x + dx, y + dy) not in came:
                came[x + dx, y + dy] = cell
                todo.append((x + dx, y + dy))
    return came


def path(tiles, start, finish):
    came, cells = search(tiles, finish), [start]
    while came[cells[-1]]:
        cells.append(came[cells[-1]])
    return cells


def path_tiles(cells):
    """The (line, column) of each cell of a path and of each door between them."""
    pairs = [*zip(cells, cells, strict=True), *pairwise(cells)]
    return {(a[1] + b[1] + 1, a[0] + b[0] + 1) for a, b in pairs}


def is_perfect(tiles):
    cells = len(tiles) // 2 * (len(tiles[0]) // 2)
    doors = sum(line.count(0) for line in tiles) - cells
    return doors == cells - 1 and len(search(tiles, (0, 0))) == cells
