"""The wire format, for the board and the PC alike. docs/protocol.md describes it."""

from binascii import crc32
from struct import pack

from ..compat import Callable, const

VERSION = const(1)

MAGIC = b"\xe1\x7e"
HEADER = "<2sBHIQ"  # magic, kind, payload length, tag, position
HEADER_SIZE = const(17)
CRC_SIZE = const(4)
MAX_PAYLOAD = const(2048)

HELLO = const(72)  # H
READY = const(82)  # R
DATA = const(68)  # D
SLICE = const(83)  # S
LOST = const(76)  # L
REFUSED = const(69)  # E

REQUEST = const(36)  # $
MAX_LINE = const(400)
MAX_SLICE = const(4096)  # columns
COLUMN_SIZE = const(3)  # bytes of a column's number, in a list of late openings

RESTARTING = "restarting to make room"  # said to a typed command


def write_frames(
    write: Callable[[bytes | memoryview], object],
    kind: int,
    tag: int,
    at: int,
    data: bytes | memoryview,
    before: bytes | memoryview = b"",
) -> None:
    """Send `data` in as many frames as it takes, with `before` in front of each payload.

    Each part's checksum is worked out after it is written, while USB is still sending its end.
    """
    for first in range(0, len(data) or 1, MAX_PAYLOAD):
        payload, checksum = data[first : first + MAX_PAYLOAD], 0
        size = len(before) + len(payload) if before else len(payload)
        for part in pack(HEADER, MAGIC, kind, size, tag, at + first), before, payload:
            if part:
                write(part)
                checksum = crc32(part, checksum)
        write(pack("<I", checksum))


def signature(words: bytes | memoryview) -> bytes:
    """Return the checksum that ends a request, after the "$" and the words."""
    return f" {crc32(words):08x}".encode()
