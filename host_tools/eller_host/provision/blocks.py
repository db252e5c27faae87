"""Reads and writes the UF2 format, whose 512-byte blocks each hold one page of flash."""

import struct

from ..errors import EllerError

RP2040, RP2350_ARM = 0xE48BFF56, 0xE48BFF59  # families, which say what chip a block is for
PAGE = 256
SECTOR = 4096

_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_HAS_TAGS = 0x8000
_ABSOLUTE, _RP2350_RISCV = 0xE48BFF57, 0xE48BFF5A
_ERASED_PAGE = b"\xff" * PAGE

# An RP2350 with a partition table takes an image only after a block of the absolute family
# (erratum RP2350-E10). This is picotool's: a page at the end of flash, tagged to be ignored.
_WAKE_FLASH = _BLOCK.pack(
    *(*_MAGIC[:2], _HAS_FAMILY | _HAS_TAGS, 0x10FFFF00, PAGE, 0, 2, _ABSOLUTE),
    *(b"\xef" * PAGE + b"\x04\xe3\x57\x99", _MAGIC[2]),
)


def read_pages(data: bytes, name: str) -> tuple[dict[int, bytes], int]:
    """Return the pages of the image `data` by address, and its family. `name` is for messages."""
    if not data or len(data) % _BLOCK.size:
        raise EllerError(f"{name} is not a whole UF2 file")
    blocks = list(_BLOCK.iter_unpack(data))
    if blocks[0][7] == _ABSOLUTE and len(blocks) > 1:
        del blocks[0]
    pages, own_family = {}, blocks[0][7]
    for index, block in enumerate(blocks):
        first, second, flags, address, size, number, total, family, payload, last = block
        if (first, second, last) != _MAGIC:
            raise EllerError(f"{name} is not a UF2 file, or is damaged at block {index}")
        if family == _RP2350_RISCV:
            raise EllerError(f"{name} is for RISC-V: flash it as it is, and run `eller install`")
        if flags != _HAS_FAMILY or family != own_family or family not in (RP2040, RP2350_ARM):
            raise EllerError(f"{name} is not for the RP2040 or the RP2350")
        if (number, total, size, address % PAGE) != (index, len(blocks), PAGE, 0):
            raise EllerError(f"{name} is not a whole UF2 file: blocks are missing or out of order")
        pages[address] = payload[:PAGE]
    return pages, own_family


def write_pages(pages: dict[int, bytes], family: int) -> bytes:
    """Return an image of `pages`, by address, for a chip of this `family`."""
    # The boot ROM misflashes an image with gaps unless each sector in it is whole (RP2040-E14).
    sectors = sorted({address - address % SECTOR for address in pages})
    addresses = [sector + at for sector in sectors for at in range(0, SECTOR, PAGE)]
    blocks = (
        _BLOCK.pack(
            *(*_MAGIC[:2], _HAS_FAMILY, address, PAGE, number, len(addresses), family),
            *(pages.get(address, _ERASED_PAGE), _MAGIC[2]),
        )
        for number, address in enumerate(addresses)
    )
    return (b"" if family == RP2040 else _WAKE_FLASH) + b"".join(blocks)
