"""Eller's algorithm on one page. It is slow, but up to 64 columns it makes eller's own mazes."""

WIDTH, HEIGHT, SEED = 12, 5, 7
JOIN, DROP = 150, 100  # the chances, out of 256, of a passage sideways and of one downwards


def random_bytes(y: int) -> bytes:
    """Return two bytes for each cell of row y. Any would do, but these are the kernel's."""
    a, b, c = 0x278DDE6D, 0x21F0AAAD, 0x335A2D97
    left, right, data = b, c, b""
    for word in (y & 0xFFFFFF, SEED & 0xFFFF, SEED >> 16, y >> 24) * 2:
        mixed = (left + word) * a & 0x3FFFFFFF
        left, right = mixed ^ (mixed >> 15) ^ right, left
    for value in range(0, 2 * WIDTH, 4):
        for key, factor in ((left, a), (right, b), (0, c)):
            value = (value + key) * factor & 0xFFFFFFFF
            value ^= value >> 16
        data += value.to_bytes(4, "little")
    return data


sets = bytearray(range(WIDTH))  # Cells that have the same number are connected already.
print("+" + "--+" * WIDTH)
for y in range(HEIGHT):
    dice, last_row = random_bytes(y), y == HEIGHT - 1
    open_east, open_south = bytearray(WIDTH), bytearray(WIDTH)

    # Join neighbours by chance, unless that would make a loop. The last row joins all that it can.
    for x in range(1, WIDTH):
        left, here = sets[x - 1], sets[x]
        if left != here and (last_row or dice[2 * x] < JOIN):
            open_east[x - 1] = True
            sets = bytearray([left if number == here else number for number in sets])

    # Open floors by chance. Every set needs at least one, or it would be cut off.
    for number in () if last_row else set(sets):
        members = [(dice[2 * x + 1], x) for x in range(WIDTH) if sets[x] == number]
        for roll, x in members:
            open_south[x] = roll < DROP or (roll, x) == min(members)

    print("|" + "".join("   " if is_open else "  |" for is_open in open_east))
    print("+" + "".join("  +" if is_open else "--+" for is_open in open_south))

    # A cell below an open floor stays in its set. Each of the others starts a new one.
    unused = set(range(WIDTH)) - {sets[x] for x in range(WIDTH) if open_south[x]}
    sets = bytearray([sets[x] if open_south[x] else unused.pop() for x in range(WIDTH)])
