"""Lines from a link: typed ones with echo and editing, a program's requests in silence."""

from .compat import TYPE_CHECKING, const
from .protocol import MAX_LINE, REQUEST

if TYPE_CHECKING:
    from typing import Protocol

    class Link(Protocol):
        window: int

        def read(self) -> int: ...
        def read_rest(self, most: int) -> bytes: ...
        def write(self, data: bytes | memoryview) -> None: ...


_CTRL_C = const(3)  # on USB it never gets this far
_LF = const(10)
_CR = const(13)
_ESCAPE = const(27)
_BULK = (b"$load ", b"$send ")


class Console:
    def __init__(self, link: "Link") -> None:
        self.link = link
        self._line = bytearray(MAX_LINE + 1)
        self._length = 0
        self._previous = 0
        self._in_escape = False
        self._ahead = b""  # typed during a maze

    def say(self, text: str) -> None:
        self.link.write((text + "\n").replace("\n", "\r\n").encode())

    def prompt(self) -> None:
        self.link.write(b"eller> ")

    def read_line(self) -> bytes | None:
        """The next whole line, if there is one. An overlong one is cut to MAX_LINE + 1."""
        line = self._line
        while True:
            if self._ahead:
                byte, self._ahead = self._ahead[0], self._ahead[1:]
            else:
                byte = self._key()
            if byte < 0:
                return None
            if byte == REQUEST:
                self._length = 0  # so that a program need not care what was left typed
            typed = (line[0] if self._length else byte) != REQUEST
            if byte in (_CR, _LF):
                if typed:
                    self.say("")
                length, self._length = self._length, 0
                return bytes(line[:length])
            if byte in (8, 127):
                if typed and 0 < self._length <= MAX_LINE:
                    self._length -= 1
                    self.link.write(b"\b \b")
            elif byte == _CTRL_C:
                self._length = 0
            elif (byte >= 32 or byte == 9) and self._length <= MAX_LINE:
                line[self._length] = 63 if byte > 127 else max(byte, 32)  # "?", and tab as space
                self._length += 1
                if typed:
                    self.link.write(bytes(line[self._length - 1 : self._length]))
                elif self._length == 6 and line[:6] in _BULK and not self._ahead:
                    # Byte by byte, a wide checkpoint would take twenty seconds.
                    self._length = 0
                    return bytes(line[:6]) + self.link.read_rest(MAX_LINE - 6).rstrip()

    def watch(self, keep: bool) -> tuple[bool, bool]:
        """During output: was a key pressed, and does it mean stop? Other keys wait if `keep`.

        This empties the input ring, which must have room or Ctrl-C goes unseen.
        """
        pressed = False
        while True:
            byte = self._key()
            if byte < 0:
                return pressed, False
            if byte == REQUEST:
                self._ahead = b"$"
                return True, True
            if keep and byte in (_CTRL_C, _ESCAPE):
                return True, True
            if keep and len(self._ahead) < MAX_LINE:
                self._ahead += bytes((byte,))
            pressed = True

    def _key(self) -> int:
        """The next byte, less the LF of a CRLF and the tail of an arrow key's sequence."""
        while True:
            byte = self.link.read()
            if byte < 0:
                return byte
            previous, self._previous = self._previous, byte
            if previous == _ESCAPE and byte in b"[O":
                self._in_escape = True
            elif self._in_escape and byte >= 48:
                self._in_escape = byte < 64
            elif previous != _CR or byte != _LF:
                self._in_escape = False
                return byte
