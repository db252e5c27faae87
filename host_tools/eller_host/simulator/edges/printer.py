"""A thermal printer that always has paper. It has the methods of the UART that leads to it."""

import numpy as np

from eller.printer.receipt import DOTS, LINE_BYTES

from .framebuf import glyph

_RASTER = b"\x1dv0\x00"  # then the bytes in a line, and the lines, as 16 bits each
_RASTER_HEADER = 8
# Each other command's length, and what it is answered with.
_COMMANDS = {
    b"\x1b@": (2, b""),  # reset
    b"\x1b7": (5, b""),  # the heat settings
    b"\x1da": (3, b""),  # use the busy pin
    b"\x10\x04": (3, b"\x12"),  # is there paper?
    b"\x1bv": (3, b"\x00"),  # the same
}
_COMMAND_STARTS = {command[0] for command in _COMMANDS}
_TEXT_SCALE = 2
_TEXT_LINES = 30  # of dots, for a line of text


class Printer:
    """`paper` grows by LINE_BYTES for each line of dots. The leftmost dot is the top bit."""

    def __init__(self) -> None:
        self.paper = bytearray()
        self._received = bytearray()
        self._answer = b""
        self._text = ""
        self._raster_lines = 0  # that are still to come

    def write(self, data: bytes) -> None:
        self._received += data
        while self._received and (used := self._obey(self._received)):
            del self._received[:used]

    def any(self) -> int:
        return len(self._answer)

    def read(self) -> bytes:
        answer, self._answer = self._answer, b""
        return answer

    def flush(self) -> None:
        """All has been sent already."""

    def deinit(self) -> None:
        """There is nothing to turn off."""

    def _obey(self, data: bytearray) -> int:
        """Act on what `data` begins with, and return its length. That is 0 until it is whole."""
        if self._raster_lines:
            if len(data) < LINE_BYTES:
                return 0
            self._raster_lines -= 1
            self.paper += data[:LINE_BYTES]
            return LINE_BYTES
        if data.startswith(_RASTER[: len(data)]):
            if len(data) < _RASTER_HEADER:
                return 0
            self._raster_lines = int.from_bytes(data[_RASTER_HEADER - 2 : _RASTER_HEADER], "little")
            return _RASTER_HEADER
        if data[0] in _COMMAND_STARTS:
            length, answer = _COMMANDS.get(bytes(data[:2]), (2, b""))
            if len(data) < length:
                return 0
            self._answer += answer
            return length
        if data.startswith(b"\n"):
            self._print_text()
        elif data[0] >= ord(" "):
            self._text += chr(data[0])
        return 1

    def _print_text(self) -> None:
        letters = np.hstack([glyph(letter) for letter in self._text + " "])
        enlarged = letters.repeat(_TEXT_SCALE, 0).repeat(_TEXT_SCALE, 1)[:, :DOTS]
        dots = np.zeros((_TEXT_LINES, DOTS), bool)
        dots[: len(enlarged), : enlarged.shape[1]] = enlarged
        self.paper += np.packbits(dots).tobytes()
        self._text = ""
