"""The wire format, for the board and the PC alike. docs/protocol.md describes it."""

import struct
from binascii import crc32

from ..compat import const

VERSION = const(1)

MAGIC = b"\xe1\x7e"
HEADER = "<2sBHIQ"  # magic, kind, payload length, tag, position
HEADER_SIZE = const(17)
CRC_SIZE = const(4)
MAX_PAYLOAD = const(2048)
MAX_FRAME = const(HEADER_SIZE + MAX_PAYLOAD + CRC_SIZE)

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


def frame(
    buffer: memoryview,
    kind: int,
    tag: int,
    at: int,
    payload: bytes | memoryview,
    before: bytes | memoryview = b"",
) -> int:
    """Build a frame in `buffer`, and return its length. `before` goes in front of the payload."""
    start = HEADER_SIZE + len(before)
    end = start + len(payload)
    struct.pack_into(HEADER, buffer, 0, MAGIC, kind, end - HEADER_SIZE, tag, at)
    if before:
        buffer[HEADER_SIZE:start] = before
    buffer[start:end] = payload
    struct.pack_into("<I", buffer, end, crc32(buffer[:end]))
    return end + CRC_SIZE


def signature(words: bytes | memoryview) -> bytes:
    """Return the checksum that ends a request, after the "$" and the words."""
    return f" {crc32(words):08x}".encode()
