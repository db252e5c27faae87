"""Reads lines from a link: typed ones with echo and editing, a program's requests in silence."""

import sys

from ..compat import Callable, const, ticks_diff, ticks_ms
from .link import Abandoned, Link
from .protocol import MAX_LINE, REQUEST

_CTRL_C = const(3)  # USB delivers it only if it came while e-paper was not to be disturbed.
_BACKSPACE = const(8)
_TAB = const(9)
_LF = const(10)
_CR = const(13)
_ESCAPE = const(27)
_SPACE = const(32)
_FIRST_DIGIT = const(48)
_QUESTION_MARK = const(63)
_FIRST_LETTER = const(64)
_DELETE = const(127)
_NO_KEY = const(256)  # stands for a byte that is to be skipped
_ARROW_LETTERS = const(b"ACBD")  # end the escape sequences of up, right, down and left

_MAX_BYTES_PER_TURN = const(512)  # so that a flood cannot hold up the main loop
_MAX_BYTES_PER_WATCH = const(8192)  # twice what a PC's driver holds

# A terminal with its echo on sends our own words back, and the prompt gives it away.
# All input is then ignored until our notice has come back too, or the line has gone quiet.
_PROMPT = b"eller> "
_NOTICE = b"ignored: is the terminal's echo on? eller> "
_ECHO_MS = const(20)
_QUIET_MS = const(500)


class Console:
    """`takes_key` is offered each key that is typed on an empty line, and says if it has used it.

    After `read_line`, `flooded` says that it left bytes unread, and `arrow` is 0 to 3 if it
    stopped at the up, right, down or left key, or else -1. `typed_ahead` is read before the link.
    """

    def __init__(self, link: Link, takes_key: "Callable[[Console, int], bool]") -> None:
        self.link = link
        self.flooded = False
        self.arrow = -1
        self.typed_ahead = b""
        self._takes_key = takes_key
        self._line = bytearray(MAX_LINE + 1)
        self._length = 0
        self._previous_byte = 0
        self._in_escape = False
        self._echo = _PROMPT  # the text of ours that the input is compared with
        self._echo_matched = 0  # bytes of it so far
        self._echo_time = 0
        self._command_hash = self._answer_hash = 0

    def say(self, text: str) -> None:
        self.link.write((text + "\n").replace("\n", "\r\n").encode())

    def answer(self, text: str) -> None:
        """Say a command's answer, and remember it so as to recognise its echo."""
        self._answer_hash = hash(text.encode())
        self.say(text)

    def prompt(self) -> None:
        self.link.write(_PROMPT)

    def read_line(self) -> bytes | None:
        """Return the next whole line, if there is one. An overlong one is cut to MAX_LINE + 1."""
        line = self._line
        self.flooded, self.arrow = False, -1
        for _ in range(_MAX_BYTES_PER_TURN):
            if self.typed_ahead:
                byte, self.typed_ahead = self.typed_ahead[0], self.typed_ahead[1:]
            else:
                byte = self._read_key()
            if byte < 0:
                return None
            if self.arrow >= 0:
                break
            if byte == REQUEST:  # A program need not care what was left half typed.
                self._length = 0
            typed = (line[0] if self._length else byte) != REQUEST
            if typed and not self._length and byte != _NO_KEY and self._takes_key(self, byte):
                continue
            if byte in (_CR, _LF):
                whole, self._length = bytes(memoryview(line)[: self._length]), 0
                if typed:
                    self._end_typed_line(whole)
                return whole
            elif byte in (_BACKSPACE, _DELETE):
                if typed and 0 < self._length <= MAX_LINE:
                    self._length -= 1
                    self.link.write(b"\b \b")
            elif byte == _CTRL_C:
                if getattr(self.link, "reader", None) is sys.stdin.buffer:
                    raise KeyboardInterrupt
                self._length = 0
            elif (_SPACE <= byte < _NO_KEY or byte == _TAB) and self._length <= MAX_LINE:
                line[self._length] = _QUESTION_MARK if byte > _DELETE else max(byte, _SPACE)
                self._length += 1
                if typed:
                    self.link.write(bytes(line[self._length - 1 : self._length]))
                elif not self.typed_ahead:
                    self._read_request_fast()
        self.flooded = True
        return None

    def watch(self, keep: bool, wait_ms: int = 0) -> tuple[bool, bool]:
        """Read the input during output. Return whether a key was pressed, and whether to stop.

        With `keep`, other keys go to `typed_ahead`. The input ring must be emptied often,
        because Ctrl-C goes unseen while it is full.
        """
        pressed = False
        for _ in range(_MAX_BYTES_PER_WATCH):
            if wait_ms and len(self.typed_ahead) >= MAX_LINE:
                break  # Waiting for an echo must not lose the end of a long paste.
            byte = self._read_key(wait_ms)
            if byte < 0:
                break
            if byte == REQUEST:
                self.typed_ahead = b"$"
                return True, True
            if keep and byte in (_CTRL_C, _ESCAPE):
                return True, True
            if byte != _NO_KEY:
                pressed = True
                if keep and len(self.typed_ahead) < MAX_LINE:
                    self.typed_ahead += bytes((byte,))
        return pressed, False

    def _read_request_fast(self) -> None:
        """Take a request's ordinary bytes with no editing: a wide checkpoint has 100,000."""
        line, length, read = self._line, self._length, self.link.read
        while length <= MAX_LINE:
            byte = read()
            if not (REQUEST < byte < _DELETE or byte == _SPACE):
                if byte >= 0:
                    self._previous_byte, self.typed_ahead = byte, bytes((byte,))
                break
            line[length] = byte
            length += 1
        self._length = length

    def _end_typed_line(self, line: bytes) -> None:
        if line:
            if hash(line) in (self._command_hash, self._answer_hash):
                self.watch(True, _ECHO_MS)  # If it is an echo, a prompt is close behind.
            self._command_hash = hash(line)
        self.say("")

    def _read_key(self, wait_ms: int = 0) -> int:
        """Return the next byte, or -1. An echo, the LF of a CRLF and an escape code are _NO_KEY."""
        byte = self.link.read(wait_ms)
        if byte < 0:
            return byte
        if self._is_echo(byte):
            return _NO_KEY
        previous, self._previous_byte = self._previous_byte, byte
        if previous == _ESCAPE and byte in b"[O":
            self._in_escape = True
        elif self._in_escape and byte >= _FIRST_DIGIT:
            self._in_escape = byte < _FIRST_LETTER
            self.arrow = _ARROW_LETTERS.find(bytes((byte,)))
        elif previous != _CR or byte != _LF:
            self._in_escape = False
            return byte
        return _NO_KEY

    def _is_echo(self, byte: int) -> bool:
        if self._echo is _NOTICE:
            if byte == REQUEST or not 0 <= ticks_diff(ticks_ms(), self._echo_time) < _QUIET_MS:
                self._echo, self._echo_matched = _PROMPT, 0
            self._echo_time = ticks_ms()
        echo, matched = self._echo, self._echo_matched
        self._echo_matched = matched + 1 if byte == echo[matched] else int(byte == echo[0])
        if self._echo_matched < len(echo):
            return echo is _NOTICE
        self._echo = _NOTICE if echo is _PROMPT else _PROMPT
        self._echo_matched = self._length = 0
        self.typed_ahead, self._echo_time = b"", ticks_ms()
        if echo is _PROMPT:
            self.link.write(b"\r\n" + _NOTICE)
            raise Abandoned
        return True
