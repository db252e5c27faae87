"""PNG and PBM, a few lines at a time. Imaging libraries want the whole picture in memory."""

import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from eller.compat import ptr8
from eller.draw import tiles

from .format import Format
from .stamps import stamped
from .view import View

_MOST_PIXELS = 5e9  # a billion cells at the smallest scale
_LONGEST_SIDE = 1e8
_PIXELS_AT_ONCE = 1 << 22  # a multiple of 8, so that each piece of a line is whole bytes
_NO_FILTER = 0  # the byte that starts each line of a PNG

_Codes = NDArray[np.uint8]


def _size(view: View) -> tuple[int, int]:
    if view.maze.imported.tile_map:
        return view.painter.cell * view.width, view.painter.cell * view.height
    return view.painter.pixels(view.width), view.painter.pixels(view.height)


def _size_if_too_large(view: View) -> str | None:
    width, height = _size(view)
    too_large = width * height > _MOST_PIXELS or max(width, height) > _LONGEST_SIDE
    return f"{width:,} by {height:,} pixels" if too_large else None


def _side_by_side(*lines: _Codes) -> ptr8:
    """Join lines of tiles into one long line, with an open tile between each and the next."""
    rows, columns = sum(map(len, lines)), lines[0].shape[1]
    if rows == 1:  # It may have millions of tiles, so it is not copied.
        return lines[0].ravel().data
    parted = np.full((rows, columns + 1), tiles.OPEN, np.uint8)
    np.concatenate(lines, out=parted[:, :-1])
    return parted.ravel()[:-1].data


def _paint(
    view: View, above: _Codes, lines: _Codes, out: bytearray
) -> Iterator[tuple[_Codes, int]]:
    """Yield each pixel line of a row, from its north wall on, for all rows in `lines` at once.

    The rows are painted into `out` side by side, as one long row. `above` is the line over them.
    """
    painter, cells, south = view.painter, lines[::2], lines[1::2]
    long_lines = (_side_by_side(above, south[:-1]), _side_by_side(cells), _side_by_side(south))
    width = painter.pixels(view.width)
    pixels = np.frombuffer(out, np.uint8, len(cells) * (width + painter.cell))
    for repeat in painter.scan(iter(long_lines), out):
        yield pixels.reshape(len(cells), -1)[:, : width + width % 2], repeat


def _square_tiles(view: View) -> Iterator[tuple[_Codes, int]]:
    side = view.painter.cell
    for line in view.tile_lines():
        pixels = np.frombuffer(line, np.uint8).repeat(side)
        yield np.pad(pixels, (0, len(pixels) % 2))[None], side


def _scanlines(view: View) -> Iterator[tuple[_Codes, int]]:
    """Yield some lines of tile codes, padded to an even length, and how often they repeat."""
    if view.maze.imported.tile_map:
        yield from _square_tiles(view)
        return
    cell, wall, width = view.painter.cell, view.painter.wall, _size(view)[0]
    most_rows = max(1, _PIXELS_AT_ONCE // ((cell + wall) * width))
    out = bytearray(most_rows * (width + cell))
    blocks = (np.frombuffer(b, np.uint8).reshape(-1, view.columns) for b in view.tile_blocks())
    above, at_top = next(blocks), True
    for block in blocks:
        for first in range(0, len(block), 2 * most_rows):
            lines = block[first : first + 2 * most_rows]
            painted = _paint(view, above, lines, out)
            north, repeat = next(painted)
            if at_top:
                yield north[:1], repeat
            if most_rows == 1:  # its repeats may not fit in memory
                yield from painted
            else:
                parts = [np.repeat(part[:, None], repeat, 1) for part, repeat in painted]
                yield np.concatenate(parts, 1).reshape(-1, north.shape[1]), 1
            above, at_top = lines[-1:], False


def _pieces(view: View, one_ink: bool = False) -> Iterator[tuple[int, int, _Codes]]:
    """Yield the picture in a file's order, as x, y and codes: some whole lines, or part of one."""
    for y, codes in stamped(view, _scanlines(view), one_ink):
        for x in range(0, _size(view)[0], _PIXELS_AT_ONCE):
            yield x, y, codes[:, x : x + _PIXELS_AT_ONCE]


def write_png(view: View, file: BinaryIO) -> None:
    def chunk(kind: bytes, data: bytes) -> None:
        file.write(struct.pack(">I", len(data)) + kind + data)
        file.write(struct.pack(">I", zlib.crc32(kind + data)))

    depth = 4 if view.ends or view.drawing.transparent else 1
    palette = view.drawing.palette()[: 1 << depth]
    file.write(b"\x89PNG\r\n\x1a\n")
    chunk(b"IHDR", struct.pack(">IIBBBBB", *_size(view), depth, 3, 0, 0, 0))
    chunk(b"PLTE", b"".join(palette))
    if view.drawing.transparent:
        chunk(b"tRNS", b"\0")
    # This tells the reader how the picture was drawn, whatever its colours and its loops.
    wall = 0 if view.maze.imported.tile_map else view.painter.wall
    drawn = f"cell {view.painter.cell}, wall {wall}, palette {b''.join(palette).hex()}"
    chunk(b"tEXt", b"eller\0" + drawn.encode())
    # A big maze is close to noise: trying harder costs much time and saves little.
    compressor = zlib.compressobj(6 if view.cells < 1e6 else 1)
    for x, _, codes in _pieces(view):
        packed = np.packbits(codes, 1) if depth == 1 else codes[:, ::2] << 4 | codes[:, 1::2]
        if x == 0:
            packed = np.hstack((np.full((len(codes), 1), _NO_FILTER, np.uint8), packed))
        if data := compressor.compress(packed.tobytes()):
            chunk(b"IDAT", data)
    chunk(b"IDAT", compressor.flush())
    chunk(b"IEND", b"")


def write_pbm(view: View, file: BinaryIO) -> None:
    """Write a PBM. It has no colours, so the path is drawn as a checker."""
    width, height = _size(view)
    file.write(f"P4\n{width} {height}\n".encode())
    for _, y, codes in _pieces(view, one_ink=True):
        walls, marks = np.packbits(codes == tiles.WALL, 1), np.packbits(codes > tiles.WALL, 1)
        odd = np.arange(y, y + len(codes))[:, None] % 2
        file.write((walls | marks & np.where(odd, 0x55, 0xAA).astype(np.uint8)).tobytes())


PNG = Format(write_png, _size_if_too_large, options={"cell", "wall", "colors"})
PBM = Format(write_pbm, _size_if_too_large, options={"cell", "wall"})
