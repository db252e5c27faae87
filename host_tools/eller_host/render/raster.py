"""PNG and PBM, a line at a time. Imaging libraries want the whole picture in memory."""

import struct
import zlib
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from eller import pixels, tiles

from ..jit import compiled
from .view import View


def _size(view: View) -> tuple[int, int]:
    return view.painter.pixels(view.width), view.painter.pixels(view.height)


def _scanlines(view: View) -> Iterator[tuple[NDArray[np.uint8], int]]:
    """Each line of tile codes, padded to an even length, and how often it repeats."""
    width, _ = _size(view)
    view.painter.paint = compiled(pixels.paint, view.cells * view.painter.cell / 2)
    line = bytearray(width + width % 2)
    codes = np.frombuffer(line, np.uint8)
    for repeat in view.painter.scan(view.tile_lines(), line):
        yield codes, repeat


def write_png(view: View, file: BinaryIO) -> None:
    def chunk(kind: bytes, data: bytes) -> None:
        file.write(struct.pack(">I", len(data)) + kind + data)
        file.write(struct.pack(">I", zlib.crc32(kind + data)))

    depth = 4 if view.ends else 1
    palette = view.drawing.palette()[: 1 << depth]
    file.write(b"\x89PNG\r\n\x1a\n")
    chunk(b"IHDR", struct.pack(">IIBBBBB", *_size(view), depth, 3, 0, 0, 0))
    chunk(b"PLTE", b"".join(palette))
    # A big maze is close to noise: trying harder costs much time and saves little.
    compressor = zlib.compressobj(6 if view.cells < 1e6 else 1)
    for codes, repeat in _scanlines(view):
        packed = np.packbits(codes) if depth == 1 else codes[::2] << 4 | codes[1::2]
        line = b"\0" + packed.tobytes()
        for _ in range(repeat):
            if data := compressor.compress(line):
                chunk(b"IDAT", data)
    chunk(b"IDAT", compressor.flush())
    chunk(b"IEND", b"")


def write_pbm(view: View, file: BinaryIO) -> None:
    """With no colours, the path and the marks are a grey checker."""
    width, height = _size(view)
    file.write(f"P4\n{width} {height}\n".encode())
    y = 0
    for codes, repeat in _scanlines(view):
        walls, marks = np.packbits(codes == tiles.WALL), np.packbits(codes > tiles.WALL)
        for _ in range(repeat):
            file.write((walls | marks & (0x55 if y & 1 else 0xAA)).tobytes())
            y += 1
