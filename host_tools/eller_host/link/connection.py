"""A conversation with the firmware: requests, frames and patience."""

import os
import re
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from eller.server import protocol

from ..errors import Advice, EllerError
from ..progress import SILENT, Reporter
from .frames import Decoder, Frame, encode_request
from .ports import BAUD, READ_SECONDS, Connector, Port
from .waking import PROMPT, Waker

TIMEOUT = 60.0

_FIRST_ANSWER_SECONDS = 12.0  # for any sign of eller on a port that has given none yet
_REPLY_SECONDS = 3.0  # for a frame, beside the two allowances below
_REPLY_GREETINGS = 10  # a board that is slow to greet, such as an emulated one, gets longer
_REPLY_FRAMES = 2  # and so does a slow line
_ASSUMED_GREETING_SECONDS = 2.0
_TRIES_IN_A_TIMEOUT = 3
_BROKEN_PORT_SECONDS = 5 * READ_SECONDS  # counted as waited, so that a flapping port times out
_BITS_A_BYTE = 10

# Windows' USB serial driver holds about 16 KiB and drops the rest, whatever it is asked to hold.
_WINDOW_ON_WINDOWS = 12_288
_LARGEST_WINDOW = 131_072
_SMALLEST_WINDOW = 8_192
_LOSSES_PER_HALVING = 2


class Fault(Exception):
    """The conversation has gone astray, and must begin again with `greet`."""


def new_tag() -> int:
    return int.from_bytes(os.urandom(4))


class Connection:
    """`waited` counts only time spent waiting for the board, so a stalled PC blames nobody."""

    def __init__(
        self,
        connect: Callable[[], Port],
        timeout: float = TIMEOUT,
        baud: int = BAUD,
        reporter: Reporter = SILENT,
    ) -> None:
        if not timeout > 0:  # which NaN is not
            raise EllerError("the timeout must be a number of seconds above 0")
        self.waited = 0.0
        self.on_wait: Callable[[], None] = lambda: None
        self.window = _WINDOW_ON_WINDOWS if sys.platform == "win32" else _LARGEST_WINDOW
        self._losses = 0
        self._connect = connect
        self._timeout = timeout
        self._reporter = reporter
        self._limit = min(timeout, _FIRST_ANSWER_SECONDS)
        self._wire_seconds = _REPLY_FRAMES * _BITS_A_BYTE * protocol.MAX_PAYLOAD / baud
        self._quickest_greeting = _ASSUMED_GREETING_SECONDS
        self._port: Port | None = None
        self._met = self._was_greeted = False  # ever, and since the port last broke
        self._decoder = Decoder()
        self._frames: deque[Frame] = deque()

    def close(self) -> None:
        if self._port:
            with suppress(OSError):
                self._port.close()
            self._port = None

    def count_loss(self) -> None:
        """Note that bytes went missing. If that repeats, `window` (the most to ask for) shrinks."""
        self._losses += 1
        if self._losses % _LOSSES_PER_HALVING == 0:
            self.window = max(_SMALLEST_WINDOW, self.window // 2)

    def request(self, *words: object) -> None:
        self._write(encode_request(*words))

    def reply(self, tag: int) -> Frame:
        """The next frame with this tag."""
        patience = _REPLY_SECONDS + _REPLY_GREETINGS * self._quickest_greeting
        patience = min(patience, self._timeout / _TRIES_IN_A_TIMEOUT)
        deadline = self.waited + patience + self._wire_seconds
        while (frame := self._take(tag)) is None:
            if self.waited > deadline:
                raise Fault
            self._read()
        if frame.kind == protocol.REFUSED:
            raise EllerError(f"the board refuses: {frame.payload.decode(errors='replace')}")
        return frame

    def greet(self) -> dict[str, str]:
        """Reach the server, from whatever state it is in. Earlier frames are left behind."""
        while True:
            with suppress(Fault):
                self._open()
                began = self.waited
                text = self._hello().payload.decode(errors="replace")
                break
        self._quickest_greeting = min(self._quickest_greeting, self.waited - began)
        self._was_greeted = True
        if not self._met:
            self._met, self._limit, self.waited = True, self._timeout, 0.0
        facts = {name: value for name, _, value in (word.partition("=") for word in text.split())}
        if facts.get("protocol") != str(protocol.VERSION):
            raise EllerError(
                f"the board speaks protocol {facts.get('protocol')} and this eller speaks "
                f"{protocol.VERSION}: run `eller install`"
            )
        return facts

    def type(self, line: str, show: Callable[[bytes], object]) -> None:
        """Type `line` at the board's terminal, and `show` each line of the answer as it arrives."""
        self._write(line.encode() + b"\r")
        # The answer lies between the echo and the prompt. The rest is an owner's print().
        # The printer may swallow the first key, and a byte that is not ASCII is echoed as "?".
        echo = re.sub(rb"[^ -~]", b"?", line.encode()[1 : protocol.MAX_LINE + 1]).strip()[-8:]
        text, echoed = b"", False
        while not (echoed and text.startswith(PROMPT)):
            if (data := self._read()) and echoed:
                self.waited = 0
            *answers, text = (text + data.replace(b"\r", b"")).split(b"\n")
            for answer in answers:
                if not echoed:
                    echoed = answer.strip().endswith(echo)
                elif answer.startswith(PROMPT):
                    return
                elif answer == protocol.RESTARTING.encode():
                    echoed = False  # The board echoes the line again.
                else:
                    show(answer + b"\n")

    def _open(self) -> None:
        while self._port is None:
            try:
                self._port = self._connect()
            except EllerError:
                if not self._met:
                    raise
                time.sleep(READ_SECONDS)
                self._wait(READ_SECONDS)

    def _hello(self) -> Frame:
        tag = new_tag()
        waker = Waker(self._write, encode_request("hello", tag), self._met, self.waited)
        while (frame := self._take(tag)) is None:
            waker.prod(self.waited)
            waker.hear(self._read(), self.waited)
            if not self._met:
                self._limit = max(self._limit, waker.booted_by)
        return frame

    def _take(self, tag: int) -> Frame | None:
        while self._frames:
            if (frame := self._frames.popleft()).tag == tag:
                return frame
        return None

    def _write(self, data: bytes) -> None:
        assert self._port
        self._reporter.trace(f"> {data!r}")
        try:
            self._port.write(data)
        except OSError:
            raise self._broken() from None

    def _read(self) -> bytes:
        assert self._port
        began = time.monotonic()
        try:
            data = self._port.read(max(self._decoder.wanted, self._port.in_waiting))
        except OSError:
            raise self._broken() from None
        frames = self._decoder.feed(data)
        for frame in frames:
            self._reporter.trace(f"< {frame}")
        if data.isascii() and data and not frames:  # a REPL, a traceback or a prompt
            self._reporter.trace(f"< {data!r}")
        self._frames.extend(frames)
        self._wait(min(time.monotonic() - began, 2 * READ_SECONDS) if data else READ_SECONDS)
        return data

    def _broken(self) -> Fault:
        self.close()
        if self._was_greeted:
            self._was_greeted = False
            self._reporter.note("the port has gone: waiting for it to come back")
        self._wait(_BROKEN_PORT_SECONDS)
        return Fault()

    def _wait(self, seconds: float) -> None:
        self.on_wait()
        self.waited += seconds
        if self.waited <= self._limit:
            return
        if self._met:
            raise EllerError(f"gave up after {self._timeout:g} seconds without progress")
        raise EllerError("nothing on that port answers as eller", Advice.CHECK_THE_LINK)


def connect(port: str | None, baud: int, timeout: float, reporter: Reporter) -> Connection:
    return Connection(Connector(port, baud), timeout, baud, reporter)
