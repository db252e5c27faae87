"""The PC's side of the wire format: requests out, and sound frames picked from what comes in."""

import struct
from binascii import crc32
from typing import NamedTuple

from eller.server.protocol import (
    CRC_SIZE,
    DATA,
    HEADER,
    HEADER_SIZE,
    MAGIC,
    MAX_PAYLOAD,
    SLICE,
    signature,
)

_COLUMN_SIZE = 3
_SMALLEST = HEADER_SIZE + CRC_SIZE


class Frame(NamedTuple):
    kind: int
    tag: int
    position: int
    payload: bytes

    def late_and_data(self) -> tuple[list[int], bytes]:
        """Return the earlier columns that a slice opens to the south, and the maze's bytes."""
        if self.kind != SLICE:
            return [], self.payload
        size = 1 + _COLUMN_SIZE * int.from_bytes(self.payload[:1])
        starts = range(1, size, _COLUMN_SIZE)
        late = [int.from_bytes(self.payload[at : at + _COLUMN_SIZE], "little") for at in starts]
        return late, self.payload[size:]

    def __str__(self) -> str:
        head = f"{chr(self.kind)!a} tag={self.tag} position={self.position}"
        return (
            f"{head} {len(self.payload)} bytes"
            if self.kind in (DATA, SLICE)
            else f"{head} {self.payload!r}"
        )


def encode_request(*words: object) -> bytes:
    text = " ".join(map(str, words)).encode()
    return b"$" + text + signature(text) + b"\n"


class Decoder:
    def __init__(self) -> None:
        self.wanted = _SMALLEST  # bytes that could complete a frame
        self._buffer = b""

    def feed(self, data: bytes) -> list[Frame]:
        buffer = self._buffer + data
        frames = []
        keep = None  # where the first frame that may yet be completed starts
        self.wanted = _SMALLEST
        at = done = 0
        while (at := buffer.find(MAGIC, at)) >= 0:
            header = buffer[at : at + HEADER_SIZE].ljust(HEADER_SIZE, b"\0")
            _, kind, length, tag, position = struct.unpack(HEADER, header)
            end = at + HEADER_SIZE + length
            if length <= MAX_PAYLOAD and end + CRC_SIZE > len(buffer):
                # Search on: if this length is corrupt, a sound frame may lie inside it.
                if keep is None:
                    keep, self.wanted = at, end + CRC_SIZE - len(buffer)
            elif buffer[end : end + CRC_SIZE] == crc32(buffer[at:end]).to_bytes(4, "little"):
                frames.append(Frame(kind, tag, position, buffer[at + HEADER_SIZE : end]))
                keep, self.wanted = None, _SMALLEST
                at = done = end + CRC_SIZE
                continue
            at += 1
        self._buffer = buffer[max(done, len(buffer) - 1) if keep is None else keep :]
        return frames
