# Eller's algorithm in four bits a column. MicroPython compiles this file as viper;
# the PC runs it as Python or through numba. Nothing here allocates or checks a bound.
#
# The sets of a row never cross, so they need no labels. `state` keeps two bits a
# column, "has a set-mate to the left" and "to the right", which read like brackets:
#
#     set      a   b   b   a   c   a
#              .-----------.-------.
#              |   .---.   |       |
#     state    (   (   )   )(  .   )
#
# `out` takes the other two: "open west" and "open south". One pass from left to right
# makes a row and rewrites the state in place. It carries the current set, and stacks
# the sets whose brackets enclose it. A set is three numbers:
#
#     runs   its brackets that are still open
#     last   the right-mate bit of its last member opened south, or 0 if none is
#     best   its first member opened south or, while there is none, the member
#            to force open: the least of (drop byte << 23 | position)
#
# A position counts bits, so column x is at 2x in both buffers.

import sys
from array import array

from ..compat import const, micropython, ptr8, ptr32

# The words of `work`. None is ever negative: a 64-bit port would load it unsigned.
_ROW_LOW = const(0)
_SEED_LOW = const(1)
_SEED_HIGH = const(2)
_ROW_HIGH = const(3)
_JOIN = const(4)
_DROP = const(5)  # shifted, like the drop byte in `dice`
_FORCE = const(6)  # whether sets must go on below: 0 on the last row
_KEY0 = const(7)
_KEY1 = const(8)
_AT = const(9)  # the position that the slice starts at
_STOP = const(10)  # and the one it stops before
_OFFSET = const(11)  # where the row starts in `out`
_BEST = const(12)
_LAST = const(13)
_RUNS = const(14)
_TOP = const(15)  # the index above the stack's top set
_FULL = const(16)
_MIXERS = const(17)  # three words, for the Thumb kernel, which has no wide literals
_END = const(20)
_SLICE = const(21)
_FINAL_LOW = const(22)
_FINAL_HIGH = const(23)
_DONE = const(24)
_SLIDING = const(25)  # whether `out` holds only the current slice
_FLOOR = const(26)  # the first position that it holds
_LATE = const(27)  # the index above the list, after the stack, of forced openings below that
_STACK = const(28)

_LEFT = const(1)
_RIGHT = const(2)
_WEST = const(1)
_SOUTH = const(2)
_POSITION = const(0x7FFFFF)
_LOW = const(0xFFFFFF)

_FIRST_ARM = const(4)  # of the processors' codes in sys.implementation._mpy
_LAST_ARM = const(8)

# Odd, and under 2**30 so that they are plain ints on a 32-bit board.
_MIX0 = const(0x278DDE6D)
_MIX1 = const(0x21F0AAAD)
_MIX2 = const(0x335A2D97)


def new_work(width: int, seed: int, cells: int, depth: int = 32) -> ptr32:
    """The kernel's variables, for slices of `cells` (a multiple of 4) and a stack `depth` deep."""
    # Each word is set before it is read. Only sets that a slice inherits can be forced late.
    work = array("i", range(_STACK + 3 * depth + depth + 1))
    work[_SLIDING] = work[_FLOOR] = 0
    work[_SEED_LOW] = seed & 0xFFFF
    work[_SEED_HIGH] = seed >> 16
    work[_FULL] = _STACK + 3 * depth
    work[_MIXERS], work[_MIXERS + 1], work[_MIXERS + 2] = _MIX0, _MIX1, _MIX2
    work[_END] = 2 * width
    work[_SLICE] = 2 * cells
    return work


def restart(work: ptr32, join: int, drop: int) -> None:
    """Set the thresholds, which the last-row rule overwrites, and forget a half-made row."""
    work[_JOIN] = join
    work[_DROP] = drop << 8
    work[_FORCE] = 1
    work[_AT] = work[_RUNS] = work[_DONE] = 0


def set_rows(work: ptr32, row: int, final: int) -> None:
    """Number the next row, and the one that closes the maze."""
    work[_ROW_LOW] = row & _LOW
    work[_ROW_HIGH] = row >> 24
    work[_FINAL_LOW] = final & _LOW
    work[_FINAL_HIGH] = final >> 24


def slide(work: ptr32) -> None:
    """Put each slice at the start of `out`. `late` then lists what belongs to earlier ones."""
    work[_SLIDING] = 1


def late(work: ptr32, index: int) -> int:
    """Return a column before the last slice that it opened south, or -1 if there are no more."""
    index += work[_FULL]
    return work[index] >> 1 if index < work[_LATE] else -1


def next_row(work: ptr32) -> int:
    return work[_ROW_HIGH] << 24 | work[_ROW_LOW]


def next_column(work: ptr32) -> int:
    return work[_AT] >> 1


def is_done(work: ptr32) -> bool:
    return work[_DONE] != 0


@micropython.viper
def _sweep(at: int, dice: int, bits: int, work: ptr32, state: ptr8, out: ptr8):  # type: ignore[no-untyped-def]
    # Only the first three locals get registers, which is why these three are arguments.
    at = work[_AT]
    stop = work[_STOP]
    offset = work[_OFFSET] - (work[_FLOOR] >> 3)
    join = work[_JOIN]
    drop = work[_DROP]
    key0 = work[_KEY0]
    key1 = work[_KEY1]
    best = work[_BEST]
    last = work[_LAST]
    runs = work[_RUNS]
    top = work[_TOP]
    low = 0xFFFF  # quicker to load than to build
    nobody = int(0x7FFFFFFF)
    while stop - at:
        # Load: four columns of state shift out of `bits` as their walls shift in at bit 8.
        byte = at >> 3
        bits = state[byte]
        state[byte] = 0
        byte += offset
        out[byte] = 0
        edge = at + 8
        if stop < edge:
            edge = stop
        while edge - at:
            # Roll: one hash gives two cells a join byte and a drop byte each.
            # Bits above the 32nd differ between runtimes, and are never looked at.
            if at & 2:
                dice >>= 16
            else:
                dice = (key0 + at) * _MIX0
                dice ^= low & (dice >> 16)
                dice = (key1 + dice) * _MIX1
                dice ^= low & (dice >> 16)
                dice *= _MIX2
                dice ^= low & (dice >> 16)

            # A left mate, while the current set is open, is in it: joining would loop.
            if not (bits & _LEFT and runs):
                # Join: by chance, or because a push would overflow the stack.
                if join > (dice & 255) or (runs and top == work[_FULL]):
                    bits |= _WEST << 8
                else:
                    if runs:
                        # Push: the set has members further right.
                        work[top] = best
                        work[top + 1] = last
                        work[top + 2] = runs
                        top += 3
                        runs = 0
                    elif not last and at:
                        # Force: the set ends here, and must go on below.
                        best &= _POSITION
                        if best < work[_FLOOR]:
                            other = work[_LATE]
                            work[other] = best
                            work[_LATE] = other + 1
                        else:
                            out[offset + (best >> 3)] |= _SOUTH << (best & 7)
                    best = nobody
                    last = 0

            if bits & (_LEFT | _RIGHT):
                if bits & _LEFT and not runs:
                    # Pop: the cell is in the enclosing set, which takes in the current one.
                    top -= 3
                    other = work[top + 1]
                    if not last:
                        last = other
                    elif other:
                        state[other >> 3] |= 1 << (other & 7)
                        state[best >> 3] |= _LEFT << (best & 7)
                    other = work[top]
                    if other < best:
                        best = other
                    runs = work[top + 2]
                # Count: a right mate opens a bracket, a left mate closes one.
                runs += ((bits >> 1) & 1) - (bits & _LEFT)

            # Drop: open south by chance, or stand for the forced opening.
            if drop > (dice & 0xFF00):
                bits |= _SOUTH << 8
                if last:
                    state[last >> 3] |= 1 << (last & 7)
                    state[at >> 3] |= _LEFT << (at & 7)
                else:
                    best = at
                last = at + 1
            elif best > ((dice & 0xFF00) << 15 | at):
                best = (dice & 0xFF00) << 15 | at
            bits >>= 2
            at += 2
        # Store: the row's last byte may hold fewer than four cells.
        out[byte] |= bits >> ((0 - at) & 7)
    work[_BEST] = best
    work[_LAST] = last
    work[_RUNS] = runs
    work[_TOP] = top


@micropython.viper
def sweep(work: ptr32, state: ptr8, out: ptr8):  # type: ignore[no-untyped-def]
    # One slice of one row.
    _sweep(0, 0, 0, work, state, out)


@micropython.viper
def advance(work: ptr32, state: ptr8, out: ptr8, rows: int) -> int:
    # Makes up to `rows` rows, end to end in `out`, and returns how many. A row
    # longer than a slice takes several calls, of which all but the last return 0.
    made = 0
    offset = 0
    while made < rows and not work[_DONE]:
        if not work[_AT]:
            # The row's two keys: a Feistel network over the row number and the seed.
            left = _MIX1
            right = _MIX2
            for turn in range(8):
                mixed = ((left + work[turn & 3]) * _MIX0) & 0x3FFFFFFF
                mixed ^= (mixed >> 15) ^ right
                right = left
                left = mixed
            work[_KEY0] = left
            work[_KEY1] = right
            work[_BEST] = int(0x7FFFFFFF)
            work[_LAST] = 0
            work[_TOP] = _STACK
            if work[_ROW_LOW] == work[_FINAL_LOW] and work[_ROW_HIGH] == work[_FINAL_HIGH]:
                # The last-row rule: join all that can be joined, and open nothing south.
                work[_JOIN] = 256
                work[_DROP] = 0
                work[_FORCE] = 0

        stop = work[_AT] + work[_SLICE]
        if stop > work[_END]:
            stop = work[_END]
        work[_STOP] = stop
        work[_OFFSET] = offset
        work[_LATE] = work[_FULL]
        if work[_SLIDING]:
            work[_FLOOR] = work[_AT]
        sweep(work, state, out)
        if not work[_AT]:
            out[offset] &= 255 - _WEST  # the first cell may have "joined" the border
        if stop < work[_END]:
            work[_AT] = stop
            break

        if not work[_FORCE]:
            work[_DONE] = 1
        elif not work[_LAST]:
            # The last set is still to close.
            best = work[_BEST] & _POSITION
            if best < work[_FLOOR]:
                top = work[_LATE]
                work[top] = best
                work[_LATE] = top + 1
            else:
                out[offset + ((best - work[_FLOOR]) >> 3)] |= _SOUTH << (best & 7)
        work[_AT] = 0
        work[_ROW_LOW] = (work[_ROW_LOW] + 1) & _LOW
        if not work[_ROW_LOW]:
            work[_ROW_HIGH] += 1
        offset += (stop + 7) >> 3
        made += 1
    return made


@micropython.viper
def nesting(state: ptr8, first: int, stop: int, depth: int) -> int:
    # The bracket depth after columns first..stop, or -1 if one closes that never opened.
    for column in range(first, stop):
        bits = state[column >> 2] >> ((column & 3) << 1)
        if bits & _LEFT:
            if not depth:
                return -1
            depth -= 1
        if bits & _RIGHT:
            depth += 1
    return depth


@micropython.viper
def fill(buffer: ptr8, size: int, value: int):  # type: ignore[no-untyped-def]
    while size:
        size -= 1
        buffer[size] = value


@micropython.viper
def copy(out: ptr8, row: ptr8, size: int):  # type: ignore[no-untyped-def]
    while size:
        size -= 1
        out[size] = row[size]


NAME = "viper"
if _FIRST_ARM <= getattr(sys.implementation, "_mpy", 0) >> 10 & 15 <= _LAST_ARM:
    from . import thumb

    NAME = "thumb"
    sweep = thumb.sweep
    del _sweep  # its machine code is heap that columns can use
