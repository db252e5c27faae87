"""Restarts the board to make room for a wide maze, and takes up the line that asked for it.

Objects never move, so only a soft reset leaves the heap in one piece. A note tells the next boot
to load no screen or printer, and to read the line again. The note is kept in the USB controller's
RAM, of which a serial port uses only the first quarter. That RAM outlasts a soft reset, does not
wear, and is cleared at power-up.
"""

import struct
from binascii import crc32

from machine import mem8, soft_reset

from ..compat import const, ticks_diff, ticks_ms
from .console import Console
from .loop import Server
from .protocol import REQUEST, RESTARTING

_NOTE_ADDRESS = 0x50100C00  # the last quarter, on the RP2040 and the RP2350 alike
_NOTE_SIZE = const(1024)
_ENVELOPE = "<HI"  # the note's length and its checksum
_ENVELOPE_SIZE = const(6)
# The number of the console, the size of the heap, whether it was stuck, and the time. The input
# follows.
_HEADER = "<BIBI"
_HEADER_SIZE = const(10)
# Under Thonny's Run or `mpremote run`, a soft reset does not start main.py. The note then waits for
# some later boot, which must not act on it.
_STALE_MS = const(10_000)


def make_room(server: Server, console: Console, line: bytes) -> None:
    """Restart, and read `line` again. If the heap is stuck, the next boot is an ordinary one."""
    try:
        server.shut_down(restarting=True)
        console.watch(True)  # A UART would lose what is still unread.
        if line and line[0] != REQUEST:
            console.say(RESTARTING)
        if console is not server.consoles[0]:
            console.link.writer.flush()
    except Exception:
        pass  # Whatever went wrong, a restart is the best cure for it.
    heap = server.heap
    note = struct.pack(
        _HEADER, server.consoles.index(console), heap.size, heap.is_stuck, ticks_ms()
    )
    note += line + b"\n" + console.typed_ahead
    _write(struct.pack(_ENVELOPE, len(note), crc32(note)) + note)
    soft_reset()


def resume(server: Server) -> bool:
    """Act on the note, and return whether there was one. It is erased, so it acts only once."""
    size, checksum = struct.unpack(_ENVELOPE, _read(0, _ENVELOPE_SIZE))
    _write(bytes(_ENVELOPE_SIZE))
    note = _read(_ENVELOPE_SIZE, min(size, _NOTE_SIZE - _ENVELOPE_SIZE))
    if not note or crc32(note) != checksum or note[0] >= len(server.consoles):
        return False
    number, heap_size, was_stuck, written = struct.unpack_from(_HEADER, note)
    if not 0 <= ticks_diff(ticks_ms(), written) < _STALE_MS:
        return False
    server.heap.resume(heap_size, was_stuck)
    server.consoles[number].typed_ahead = note[_HEADER_SIZE:]
    return True


def _read(start: int, size: int) -> bytes:
    return bytes([mem8[_NOTE_ADDRESS + at] for at in range(start, start + size)])


def _write(data: bytes) -> None:
    for at, byte in enumerate(data):
        mem8[_NOTE_ADDRESS + at] = byte
