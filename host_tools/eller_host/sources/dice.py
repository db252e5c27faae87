"""The kernel's random bytes, for any place in a maze. The kernel has its own copy, inlined."""

from eller.core.kernel import _MIX0, _MIX1, _MIX2


def row_keys(seed: int, y: int) -> int:
    """Return the two keys of row `y`, in the high and the low 32 bits."""
    left, right = _MIX1, _MIX2
    for turn in range(8):
        if turn & 3 == 0:
            word = y & 0xFFFFFF
        elif turn & 3 == 3:
            word = y >> 24
        else:
            word = seed & 0xFFFF if turn & 3 == 1 else seed >> 16
        mixed = (left + word) * _MIX0 & 0x3FFFFFFF
        left, right = mixed ^ mixed >> 15 ^ right, left
    return left << 32 | right


def four_bytes(keys: int, bit: int) -> int:
    """Return the bytes that decide four bits of a packed row, from `bit`, a multiple of 4."""
    value = ((keys >> 32) + bit) * _MIX0 & 0xFFFFFFFF
    value = ((keys & 0xFFFFFFFF) + (value ^ value >> 16)) * _MIX1 & 0xFFFFFFFF
    value = (value ^ value >> 16) * _MIX2 & 0xFFFFFFFF
    return value ^ value >> 16


def one_byte(keys: int, bit: int) -> int:
    """Return the join byte of cell x if `bit` is 2x, or its drop byte if `bit` is 2x + 1."""
    return four_bytes(keys, bit & ~3) >> 8 * (bit & 3) & 0xFF
