"""A conversation with the firmware: requests, frames, patience, and waking it from the REPL."""

import os
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

from eller import protocol

from . import progress
from .errors import EllerError
from .frames import Decoder, Frame, encode_request
from .ports import BAUD, READ_SECONDS, Port

TIMEOUT = 60.0

_LEAVE_RAW_REPL = b"\x02"
_INTERRUPT = b"\x03"
_RESTART = b"\x03\x02\x04"  # clear the line, leave the raw REPL, soft reset
_PROMPT = b"eller> "
_REBOOTED = b"soft reboot"
_STARTING = b"eller: starting"  # main.py's first words
_BOOT_SECONDS = 180.0  # a Pico needs under one, an emulator on a busy PC over a minute
_FIRST_ANSWER_SECONDS = 12.0


class _Stage(Enum):
    """How far the waking of a board has come."""

    UNKNOWN = auto()
    RESTARTING = auto()
    REBOOTED = auto()
    STARTING = auto()


class Fault(Exception):
    """The conversation has gone astray, and must begin again with `greet`."""


def new_tag() -> int:
    return int.from_bytes(os.urandom(4))


class Connection:
    """`waited` counts only time spent waiting for the board, so a stalled PC blames nobody."""

    def __init__(
        self, connect: Callable[[], Port], timeout: float = TIMEOUT, baud: int = BAUD
    ) -> None:
        self.waited = 0.0
        self.on_wait: Callable[[], None] = lambda: None
        self._connect = connect
        self._timeout = timeout
        self._limit = min(timeout, _FIRST_ANSWER_SECONDS)  # until eller shows that it is there
        self._frame_seconds = 20 * protocol.MAX_PAYLOAD / baud
        self._quickest = 2.0  # greeting so far, in seconds
        self._port: Port | None = None
        self._met = False
        self._decoder = Decoder()
        self._frames: deque[Frame] = deque()

    def close(self) -> None:
        if self._port:
            with suppress(OSError):
                self._port.close()
            self._port = None

    def request(self, *words: object) -> None:
        self._write(encode_request(*words))

    def reply(self, tag: int) -> Frame:
        """The next frame with this tag."""
        patience = min(3.0 + 10 * self._quickest, self._timeout / 3)
        deadline = self.waited + patience + self._frame_seconds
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
        # A board that is always slow to answer, such as an emulated one, gets longer for a frame.
        self._quickest = min(self._quickest, self.waited - began)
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
        """Type a line at the board's terminal, and `show` the answer as it arrives."""
        self._write(line.encode() + b"\r")
        text, echoed = b"", False
        while not text.endswith(_PROMPT):
            if data := self._read():
                self.waited = 0
            text += data
            if not echoed:
                _, newline, text = text.partition(b"\n")
                echoed = bool(newline)
            lines, newline, text = text.rpartition(b"\n")
            show((lines + newline).replace(b"\r", b""))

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
        tag, heard, stage = new_tag(), b"", _Stage.UNKNOWN
        ask_at, pause, restarted = self.waited, 1.0, False
        # Silence may be a stranger's program, to be interrupted soon. Ours may only be busy.
        interrupt_at = self.waited + (20.0 if self._met else 4.0)
        while (frame := self._take(tag)) is None:
            if self.waited >= interrupt_at:
                self._write(_INTERRUPT)
                interrupt_at, stage = self.waited + 20.0, _Stage.UNKNOWN
            if self.waited >= ask_at:
                self._write(_LEAVE_RAW_REPL)
                self.request("hello", tag)
                longest = 20.0 if stage is _Stage.STARTING else 5.0  # or its ring would fill
                ask_at, pause = self.waited + pause, min(2 * pause, longest)
            heard = (heard + self._read())[-2000:]

            if stage is _Stage.RESTARTING:
                # Until this comes, the REPL is still answering what went before.
                if _REBOOTED in heard:
                    heard, stage = heard.partition(_REBOOTED)[2], _Stage.REBOOTED
            elif _STARTING in heard:
                heard, stage = heard.partition(_STARTING)[2], _Stage.STARTING
                interrupt_at = self.waited + _BOOT_SECONDS
                if not self._met:
                    self._limit = interrupt_at
            elif b">>> " in heard or b"$hello" in heard:  # only a REPL echoes a request
                if restarted and stage is not _Stage.UNKNOWN and not self._met:
                    raise EllerError(self._no_firmware(heard))
                self._write(_RESTART)
                heard, stage, restarted = b"", _Stage.RESTARTING, True
                ask_at, interrupt_at = self.waited + 1.0, self.waited + 10.0
            elif stage is _Stage.STARTING and _PROMPT in heard:
                stage, pause, interrupt_at = _Stage.UNKNOWN, 1.0, self.waited + 20.0
        return frame

    @staticmethod
    def _no_firmware(output: bytes) -> str:
        errors = [line for line in output.decode(errors="replace").splitlines() if "Error" in line]
        cause = f" (its main.py stops with {errors[0].strip()})" if errors else ""
        return f"the board has MicroPython but is not running eller{cause}: run `eller install`"

    def _take(self, tag: int) -> Frame | None:
        while self._frames:
            if (frame := self._frames.popleft()).tag == tag:
                return frame
        return None

    def _write(self, data: bytes) -> None:
        assert self._port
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
        self._frames.extend(self._decoder.feed(data))
        self._wait(min(time.monotonic() - began, 2 * READ_SECONDS) if data else READ_SECONDS)
        return data

    def _broken(self) -> Fault:
        self.close()
        if self._met:
            progress.warn("the port has gone: waiting for it to come back")
        self._wait(5 * READ_SECONDS)
        return Fault()

    def _wait(self, seconds: float) -> None:
        self.on_wait()
        self.waited += seconds
        if self.waited <= self._limit:
            return
        if self._met:
            raise EllerError(f"gave up after {self._timeout:g} seconds without progress")
        raise EllerError(
            "nothing on that port answers as eller: reset the board, check the wiring and "
            "--baud of a UART, or run `eller install` if you have not"
        )
