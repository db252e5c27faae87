"""The .eller file: its layout, and reading it. docs/file-format.md describes it."""

import os
import struct
from binascii import crc32
from collections.abc import Iterator
from typing import BinaryIO

from eller.maze import MAX_HEIGHT, MAX_WIDTH, row_bytes

from .errors import Damaged, EllerError, Unfinished, command
from .source import BAND_BYTES, Recipe, Source

MAGIC = b"\x89ELLER\r\n"
END = b"ELLEREND"
VERSION = 1

_HEADER = struct.Struct("<8sHHIQIHH")  # magic, version, generated, width, height, seed, join, drop
_CRC = struct.Struct("<I")
HEADER_SIZE = _HEADER.size + _CRC.size
_BLOCK_BYTES = 4096
_CHECKPOINT_ROWS = 64
_LOCAL = "  (add --local if you have no board)"


class Layout:
    """Where the blocks lie in a file, and what seals them. None of it depends on the height."""

    def __init__(self, width: int, recipe: Recipe | None) -> None:
        self._width = width
        self._recipe = recipe
        self.row_bytes = row_bytes(width)
        self.block_rows = max(1, _BLOCK_BYTES // self.row_bytes)
        self.group_blocks = -(-_CHECKPOINT_ROWS // self.block_rows)
        self.group_rows = self.group_blocks * self.block_rows  # a checkpoint follows each group
        self._identity = crc32(self.header(None)[: _HEADER.size])

    def header(self, height: int | None) -> bytes:
        numbers = self._recipe.numbers() if self._recipe else (0, 0, 0)
        known = self._recipe is not None
        fields = _HEADER.pack(MAGIC, VERSION, known, self._width, height or 0, *numbers)
        return fields + _CRC.pack(crc32(fields))

    def size(self, rows: int) -> int:
        """Of a file that ends after `rows` rows, less the end mark."""
        blocks = -(-rows // self.block_rows)
        return HEADER_SIZE + (rows + rows // self.group_rows) * self.row_bytes + blocks * _CRC.size

    def seal(self, block: int, body: bytes) -> bytes:
        return body + _CRC.pack(crc32(body, crc32(block.to_bytes(8, "little"), self._identity)))

    def rows_within(self, size: int) -> int:
        """The most rows that `size` bytes could hold."""
        group_size = self.size(self.group_rows) - HEADER_SIZE
        groups, rest = divmod(size - HEADER_SIZE, group_size)
        blocks, rest = divmod(rest, self.block_rows * self.row_bytes + _CRC.size)
        rows = blocks * self.block_rows + max(0, rest - _CRC.size) // self.row_bytes
        return groups * self.group_rows + min(rows, self.group_rows - 1)


def _read_header(header: bytes, name: str) -> tuple[int, int | None, Recipe | None]:
    if not header:
        raise EllerError(f"{name} is empty")
    if len(header) < HEADER_SIZE and MAGIC.startswith(header[:8]):
        raise EllerError(f"{name} stops inside its header, so nothing says which maze it was")
    fields = header[: _HEADER.size].ljust(_HEADER.size)
    magic, version, generated, width, height, seed, join, drop = _HEADER.unpack(fields)
    sealed = header[_HEADER.size :] == _CRC.pack(crc32(MAGIC + fields[8:]))
    if magic != MAGIC and not sealed:
        raise EllerError(f"{name} is not an .eller file")
    if version > VERSION:
        raise EllerError(
            f"{name} is of format version {version}, newer than the {VERSION} that this eller "
            f"reads: upgrade eller{'' if sealed else ', unless its header is just damaged'}"
        )
    if magic != MAGIC or not sealed or version != VERSION:
        raise Damaged(f"{name} is damaged: its header fails its checksum, so 0 rows are good")
    if not 0 < width <= MAX_WIDTH or height > MAX_HEIGHT:
        raise EllerError(
            f"{name} claims a size of {width}x{height}; the limit is {MAX_WIDTH}x{MAX_HEIGHT}"
        )
    if max(join, drop) > 256:
        raise EllerError(f"{name} claims a join or drop above 1")
    return width, height or None, Recipe(seed, join / 256, drop / 256) if generated else None


class MazeFile(Source):
    """`height` is the one in the header; `rows` is how many the file has room for."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        file.seek(0)
        super().__init__(*_read_header(file.read(HEADER_SIZE), name))
        self.name = name
        self.layout = layout = Layout(self.width, self.recipe)
        self._file = file
        size = file.seek(0, os.SEEK_END)
        self.rows = min(layout.rows_within(size), self.height or MAX_HEIGHT)
        # A short block is whole only if its writer stopped there. Otherwise it was torn.
        short = self.rows % layout.block_rows
        if (
            short
            and self.rows != self.height
            and self.block(self.rows // layout.block_rows) is None
        ):
            self.rows -= short
        self._ending = None
        if self.rows == self.height:
            file.seek(layout.size(self.rows))
            self._ending = file.read(len(END) + 1)
        self.complete = self._ending == END

    @property
    def cells(self) -> float:
        return self.width * self.rows

    def close(self) -> None:
        self._file.close()

    def block(self, index: int) -> tuple[bytes, bytes] | None:
        """A block's rows and its checkpoint (mostly empty), or None if it fails its checksum."""
        layout = self.layout
        first = index * layout.block_rows
        stop = min(first + layout.block_rows, self.rows)
        start = self._file.seek(layout.size(first))
        sealed = self._file.read(layout.size(stop) - start)
        body = sealed[: -_CRC.size]
        if sealed != layout.seal(index, body):
            return None
        split = (stop - first) * self.row_bytes
        return body[:split], body[split:]

    def bands(self, first: int = 0, stop: int | None = None) -> Iterator[bytes]:
        """The good rows, then an error if those are not all that was asked for."""
        end = self.rows if stop is None else min(stop, self.rows)
        band = b""
        for y in range(first - first % self.layout.block_rows, end, self.layout.block_rows):
            block = self.block(y // self.layout.block_rows)
            if block:
                band += block[0][max(0, first - y) * self.row_bytes : (end - y) * self.row_bytes]
            if band and (not block or len(band) >= BAND_BYTES or y + self.layout.block_rows >= end):
                yield band
                band = b""
            if not block:
                raise self._damaged(f"the block at row {y:,} fails its checksum", first, y)
        if end == stop or self.complete:
            return
        if self._ending is not None and not END.startswith(self._ending):
            raise self._damaged("its end mark is wrong or has bytes after it", first, end)
        goal = f"of {self.height:,} rows" if self.height else "rows of an endless maze"
        advice = (
            f". Continue it with: {command('resume', self.name)}{_LOCAL}" if self.recipe else ""
        )
        raise Unfinished(f"{self.name} is unfinished: {end:,} {goal} are good{advice}")

    def require_whole(self) -> int:
        if not self.complete:
            for _ in self.metered("checking"):  # which raises, saying how much is good
                pass
        return super().require_whole()

    def _damaged(self, fault: str, first: int, y: int) -> Damaged:
        text = f"{self.name} is damaged: {fault}"
        if not first:
            text += f"; {y:,} rows are good"
        if self.recipe:
            text += (
                f". Make the rest again with: {command('resume', self.name, '--repair')}{_LOCAL}"
            )
        return Damaged(text)
