"""The header of an .eller file, and where its blocks lie."""

import struct
from binascii import crc32
from typing import NamedTuple

from eller.core import recipe as recipes
from eller.core.recipe import Recipe
from eller.core.rows import MAX_HEIGHT, MAX_WIDTH, row_bytes

from ..errors import Damaged, EllerError
from ..model import block_rows, group_rows

MAGIC = b"\x89ELLER\r\n"
END = b"ELLEREND"
VERSION = 2  # the newest. It is only for a braid, which a reader of version 1 would take for plain
_PLAIN_VERSION = 1

_HEADER = struct.Struct("<8sHHIQIHH")  # magic, version, kind, width, height, seed, join, drop
_CRC = struct.Struct("<I")
HEADER_SIZE = _HEADER.size + _CRC.size


class Layout:
    """Where a file's blocks lie, and their checksums. None of it depends on the height."""

    def __init__(self, width: int, recipe: Recipe | None, braid: float = 0) -> None:
        self._width = width
        self._recipe = recipe
        self._braid = int(braid * recipes.STEPS) if recipe else 0
        self.row_bytes = row_bytes(width)
        self.block_rows = block_rows(width)
        self.group_rows = group_rows(width)  # a checkpoint follows each group
        self.group_blocks = self.group_rows // self.block_rows
        self._identity = crc32(self.header(None)[: _HEADER.size])

    def header(self, height: int | None) -> bytes:
        numbers = self._recipe.numbers() if self._recipe else (0, 0, 0)
        version = VERSION if self._braid else _PLAIN_VERSION
        kind = self._braid or self._recipe is not None
        fields = _HEADER.pack(MAGIC, version, kind, self._width, height or 0, *numbers)
        return fields + _CRC.pack(crc32(fields))

    def size(self, rows: int) -> int:
        """Return the size of a file that ends after `rows` rows, without its end mark."""
        blocks = -(-rows // self.block_rows)
        return HEADER_SIZE + (rows + rows // self.group_rows) * self.row_bytes + blocks * _CRC.size

    def seal(self, block: int, body: bytes) -> bytes:
        return body + _CRC.pack(crc32(body, crc32(block.to_bytes(8, "little"), self._identity)))

    def unseal(self, block: int, sealed: bytes) -> bytes | None:
        body = sealed[: -_CRC.size]
        return body if sealed == self.seal(block, body) else None

    def rows_within(self, size: int) -> int:
        """Return the most rows that `size` bytes could hold."""
        group_size = self.size(self.group_rows) - HEADER_SIZE
        groups, rest = divmod(size - HEADER_SIZE, group_size)
        blocks, rest = divmod(rest, self.block_rows * self.row_bytes + _CRC.size)
        rows = blocks * self.block_rows + max(0, rest - _CRC.size) // self.row_bytes
        return groups * self.group_rows + min(rows, self.group_rows - 1)


class Header(NamedTuple):
    width: int
    height: int | None
    recipe: Recipe | None
    braid: float = 0


def read_header(header: bytes, name: str) -> Header:
    if not header:
        raise EllerError(f"{name} is empty")
    if len(header) < HEADER_SIZE and MAGIC.startswith(header[: len(MAGIC)]):
        raise EllerError(f"{name} stops inside its header, so nothing says which maze it was")
    fields = header[: _HEADER.size].ljust(_HEADER.size)
    magic, version, kind, width, height, seed, join, drop = _HEADER.unpack(fields)
    sealed = header[_HEADER.size :] == _CRC.pack(crc32(MAGIC + fields[len(MAGIC) :]))
    if magic != MAGIC and not sealed:
        raise EllerError(f"{name} is not an .eller file")
    if version > VERSION:
        doubt = "" if sealed else ", unless its header is just damaged"
        raise EllerError(
            f"{name} is of format version {version}, newer than the {VERSION} that this eller "
            f"reads: upgrade eller{doubt}"
        )
    if magic != MAGIC or not sealed or version < _PLAIN_VERSION:
        problem = f"{name} is damaged: its header fails its checksum, so 0 rows are good"
        raise Damaged(f"{problem}. Only its size and seed can make it again")
    if not 0 < width <= MAX_WIDTH or height > MAX_HEIGHT:
        raise EllerError(
            f"{name} claims a size of {width}x{height}; the limit is {MAX_WIDTH}x{MAX_HEIGHT}"
        )
    try:
        recipe = recipes.from_numbers(seed, join, drop)
        if version == VERSION:
            return Header(width, height or None, recipe, recipes.chance("", kind / recipes.STEPS))
    except ValueError:
        raise EllerError(f"{name} claims a join, drop or braid above 1") from None
    if kind:
        return Header(width, height or None, recipe)
    return Header(width, height or None, None, braid=recipe.join)
