"""Receives a checked maze from a board, with only pyserial. docs/protocol.md has the rest.

python receive.py /dev/ttyACM0 40 20 7    # the port, the width, the height and the seed
"""

import struct
import sys
from zlib import crc32

import serial

MAGIC = b"\xe1\x7e"
HEADER = struct.Struct("<cHIQ")  # a frame's kind, its payload's length, its tag and its position
TAG, JOIN, DROP = 1, 150, 100
CHUNK = 2048  # bytes to ask for at a time, which any serial driver can hold


def request(words: str) -> None:
    port.write(f"${words} {crc32(words.encode()):08x}\n".encode())


def receive(expected_kind: bytes) -> tuple[int, bytes]:
    """Return the next frame's position and payload. Prompts and other text are skipped."""
    if not port.read_until(MAGIC).endswith(MAGIC):
        sys.exit("the board does not answer")
    header = port.read(HEADER.size).ljust(HEADER.size)
    kind, length, _, position = HEADER.unpack(header)
    payload = port.read(length)
    if port.read(4) != struct.pack("<I", crc32(MAGIC + header + payload)):
        sys.exit("a frame was damaged")
    if kind != expected_kind:
        sys.exit(f"the board answers {kind.decode()}: {payload.decode(errors='replace')}")
    return position, payload


port = serial.serial_for_url(sys.argv[1], 115200, timeout=10)
width, height, seed = map(int, sys.argv[2:])
row_bytes = (width + 3) // 4
request(f"open {TAG} {width} {height} {seed} {JOIN} {DROP} 0")
receive(b"R")

received, asked, held = 0, 0, b""
while received < height * row_bytes:
    if received == asked:
        request(f"send {TAG} {asked} {CHUNK}")
        asked += CHUNK
    position, payload = receive(b"D")
    if position != received:
        sys.exit("a frame was lost")
    received, held = received + len(payload), held + payload
    while len(held) >= row_bytes:
        row, held = held[:row_bytes], held[row_bytes:]
        print(row.hex())  # Bit 2x says that cell x is open to the west, and 2x + 1 to the south.
