"""Runs the kernel on awkward cases inside guard bytes. It runs unchanged on MicroPython."""

from array import array
from binascii import crc32

from eller.core import kernel

GUARD = 8


def run_case(width, first, height, seed, join, drop, cells, depth, state):
    """The checksum of rows first..height, made in slices of `cells`."""
    size = (width + 3) // 4
    memory = bytearray(b"\xa5" * (3 * GUARD + 4 * size))
    view = memoryview(memory)
    sets, out = view[GUARD : GUARD + size], view[2 * GUARD + size : -GUARD]
    sets[:] = state or bytes(size)
    words = list(kernel.new_work(width, seed, cells, depth))
    fenced = array("i", [0x5A5A] * GUARD + words + [0x5A5A] * GUARD)
    work = memoryview(fenced)[GUARD:-GUARD]
    kernel.restart(work, join, drop)
    kernel.set_rows(work, first, height - 1)
    crc = 0
    while not kernel.is_done(work):
        rows = kernel.advance(work, sets, out, 3 if width <= cells else 1)
        crc = crc32(out[: rows * size], crc)
    guards = memory[:GUARD] + memory[GUARD + size : 2 * GUARD + size] + memory[-GUARD:]
    assert guards == b"\xa5" * 3 * GUARD, "wrote outside the rows"
    assert list(fenced[:GUARD]) + list(fenced[-GUARD:]) == [0x5A5A] * 2 * GUARD, "outside work"
    return crc


def run_sliding(width, first, height, seed, join, drop, cells, depth, state):
    """The same through a buffer of one slice, with the late openings put in afterwards."""
    size = (width + 3) // 4
    memory = bytearray(b"\xa5" * (2 * GUARD + cells // 4))
    sets, out = bytearray(state or size), memoryview(memory)[GUARD:-GUARD]
    fenced = array("i", list(kernel.new_work(width, seed, cells, depth)) + [0x5A5A] * GUARD)
    work = memoryview(fenced)[:-GUARD]
    kernel.slide(work)
    kernel.restart(work, join, drop)
    kernel.set_rows(work, first, height - 1)
    crc, row = 0, bytearray()
    while not kernel.is_done(work):
        whole, count = kernel.advance(work, sets, out, 1), 0
        while (column := kernel.late(work, count)) >= 0:
            row[column // 4] |= 2 << column % 4 * 2
            count += 1
        row += out[: size - len(row)]
        if whole:
            crc, row = crc32(row, crc), bytearray()
    assert memory[:GUARD] + memory[-GUARD:] == b"\xa5" * 2 * GUARD, "wrote outside the slice"
    assert list(fenced[-GUARD:]) == [0x5A5A] * GUARD, "wrote outside work"
    return crc


def run_both(*case):
    whole = run_case(*case)
    assert run_sliding(*case) == whole, case
    return whole
