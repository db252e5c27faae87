"""Receives mazes from a board, with only pyserial. docs/protocol.md describes the requests.

Run it to print a maze as digits: python receive.py /dev/ttyACM0 40 20 7
Or import it:

    with serial.Serial("/dev/ttyACM0", 115200, timeout=10) as port:
        for row in receive.rows(port, 40, 20, seed=7): ...
"""

import argparse
import math
import random
import struct
import sys
from collections.abc import Iterator
from zlib import crc32

import serial

MAGIC = b"\xe1\x7e"
HEADER = struct.Struct("<cHIQ")  # a frame's kind, its payload's length, its tag and its position
SAFE_WINDOW = 12288  # bytes that may be on their way. Windows drops what it cannot hold.
SLICE = 4096  # columns at a time, of a row that is too wide for the board to hold
OPEN_WEST, OPEN_SOUTH = 1, 2


def rows(port: serial.Serial, width: int, height: int | None, seed: int) -> Iterator[bytes]:
    """Yield a maze's rows, for ever if `height` is None. `doors` reads them."""
    tag, size = random.getrandbits(32), (width + 3) // 4
    request(port, "hello", tag)
    facts = dict(word.split("=") for word in reply(port, tag)[2].decode().split())
    maze = (tag, width, height or 0, seed, *thresholds(width, height), 0)
    is_wide = width > int(facts["widest"])
    request(port, *(("slide", *maze, SLICE) if is_wide else ("open", *maze)))
    reply(port, tag)

    half = min(int(facts["window"]), SAFE_WINDOW) // 2
    received, asked, held = 0, 0, bytearray()
    total = height * size if height else math.inf
    while received < total:
        while asked - received <= half and asked < total:  # A second request keeps the board busy.
            request(port, "send", tag, asked, half)
            asked += half
        kind, position, data = reply(port, tag)
        if position != received:
            raise OSError("a frame was lost")
        if kind == b"S":  # It first lists earlier cells of this row that turned out to open south.
            end = 1 + 3 * data[0]
            for x in (int.from_bytes(data[at : at + 3], "little") for at in range(1, end, 3)):
                held[x // 4] |= OPEN_SOUTH << 2 * (x % 4)
            data = data[end:]
        received += len(data)
        held += data
        while len(held) >= size:
            yield bytes(held[:size])
            del held[:size]


def doors(row: bytes, x: int) -> int:
    """Return the sum of OPEN_WEST and OPEN_SOUTH for cell x."""
    return row[x // 4] >> 2 * (x % 4) & 3 if x < 4 * len(row) else 0


def thresholds(width: int, height: int | None) -> tuple[int, int]:
    """Return join and drop in 256ths, as `eller` chooses them. docs/algorithm.md says why."""
    if height and width * height > 10**11:
        return 150, 100
    side = min(width, height or width)
    excess = sum((2 * step + 1) ** 4 * side * side * width <= 520**4 for step in range(40))
    join = 154 + excess // 2
    return join, 256 + excess - join


def request(port: serial.Serial, *words: object) -> None:
    text = " ".join(map(str, words)).encode()
    port.write(b"$%s %08x\n" % (text, crc32(text)))


def reply(port: serial.Serial, tag: int) -> tuple[bytes, int, bytes]:
    """Return the kind, position and payload of the next frame with this tag."""
    while port.read_until(MAGIC).endswith(MAGIC):
        header = port.read(HEADER.size).ljust(HEADER.size)
        kind, length, its_tag, position = HEADER.unpack(header)
        if its_tag != tag:
            continue  # It is left over from an earlier maze.
        payload = port.read(length)
        if port.read(4) != struct.pack("<I", crc32(MAGIC + header + payload)):
            raise OSError("a frame was damaged")
        if kind in b"EL":
            raise OSError(f"the board refuses: {payload.decode() or 'it has lost the maze'}")
        return kind, position, payload
    raise OSError("the board does not answer: is it running eller?")


def digits(row: bytes, above: bytes, width: int) -> str:
    """Return a hex digit for each cell: the sum of its walls, north 1, east 2, south 4, west 8."""
    cells = ((doors(above, x), doors(row, x + 1), doors(row, x)) for x in range(width))
    return "".join(
        f"{15 - (up >> 1) - 2 * (right & 1) - 4 * (own >> 1) - 8 * (own & 1):x}"
        for up, right, own in cells
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Print a board's maze, one hex digit a cell.")
    parser.add_argument("port", help="such as /dev/ttyACM0 or COM3")
    parser.add_argument("width", type=int)
    parser.add_argument("height", type=int, help="0 is endless, until Ctrl-C")
    parser.add_argument("seed", type=int)
    asked, above = parser.parse_args(), b""
    try:
        with serial.serial_for_url(asked.port, 115200, timeout=10) as port:
            for row in rows(port, asked.width, asked.height or None, asked.seed):
                print(digits(row, above, asked.width))
                above = row
    except (OSError, ValueError, KeyboardInterrupt) as error:
        sys.exit(str(error) or "stopped")


if __name__ == "__main__":
    main()
