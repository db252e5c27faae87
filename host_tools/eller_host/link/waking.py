"""Brings a board to eller's prompt from whatever it is doing: the REPL, or another program."""

from collections.abc import Callable
from enum import Enum, auto

from ..errors import EllerError

PROMPT = b"eller> "

_LEAVE_RAW_REPL = b"\x02"
_INTERRUPT = b"\x03"
_RESTART = b"\x03\x02\x04"  # clear the line, leave the raw REPL, soft reset
_REPL_SIGNS = (b">>> ", b"$hello")  # only a REPL echoes a request
_REBOOTED = b"soft reboot"
_STARTING = b"eller: starting"  # main.py's first words
_REFRESHING = b"eller: refreshing"  # said every second while e-paper keeps the board from answering
_HEARD_BYTES = 2000

# The pause between greetings doubles, or a board that is not reading would have its ring filled.
_FIRST_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 5.0
_LONGEST_BOOT_PAUSE_SECONDS = 20.0
# How long silence lasts before Ctrl-C is sent.
_STRANGER_SECONDS = 4.0  # it may be somebody else's program
_BUSY_SECONDS = 20.0  # ours may only be busy
_REBOOT_SECONDS = 10.0
_BOOT_SECONDS = 180.0  # a Pico needs under one, an emulator on a busy PC over a minute


class _Stage(Enum):
    UNKNOWN = auto()
    RESTARTING = auto()
    REBOOTED = auto()
    STARTING = auto()


class Waker:
    """Call `prod` and `hear` in turn until the board answers `hello`. Times are in seconds.

    `known` says that eller has answered on this port before. `booted_by` is when a board
    that was heard starting must be up.
    """

    def __init__(
        self, write: Callable[[bytes], None], hello: bytes, known: bool, now: float
    ) -> None:
        self.booted_by = 0.0
        self._write = write
        self._hello = hello
        self._known = known
        self._stage = _Stage.UNKNOWN
        self._heard = b""
        self._restarted = False
        self._pause = _FIRST_PAUSE_SECONDS
        self._greet_at = now
        self._interrupt_at = now + (_BUSY_SECONDS if known else _STRANGER_SECONDS)

    def prod(self, now: float) -> None:
        if now >= self._interrupt_at:
            self._write(_INTERRUPT)
            self._stage, self._interrupt_at = _Stage.UNKNOWN, now + _BUSY_SECONDS
        if now >= self._greet_at:
            self._write(_LEAVE_RAW_REPL)
            self._write(self._hello)
            starting = self._stage is _Stage.STARTING
            longest = _LONGEST_BOOT_PAUSE_SECONDS if starting else _LONGEST_PAUSE_SECONDS
            self._greet_at, self._pause = now + self._pause, min(2 * self._pause, longest)

    def hear(self, data: bytes, now: float) -> None:
        heard = self._heard = (self._heard + data)[-_HEARD_BYTES:]
        if self._stage is _Stage.RESTARTING:
            # Until this comes, the REPL is still answering what went before.
            if _REBOOTED in heard:
                self._stage, self._heard = _Stage.REBOOTED, heard.partition(_REBOOTED)[2]
        elif _STARTING in heard:
            self._stage, self._heard = _Stage.STARTING, heard.partition(_STARTING)[2]
            self.booted_by = self._interrupt_at = now + _BOOT_SECONDS
        elif _REFRESHING in heard:
            self._heard = heard.rpartition(_REFRESHING)[2]
            self.booted_by = self._interrupt_at = max(self._interrupt_at, now + _BUSY_SECONDS)
        elif any(sign in heard for sign in _REPL_SIGNS):
            self._restart(now)
        elif self._stage is _Stage.STARTING and PROMPT in heard:
            self._stage, self._interrupt_at = _Stage.UNKNOWN, now + _BUSY_SECONDS
            self._pause = _FIRST_PAUSE_SECONDS

    def _restart(self, now: float) -> None:
        if self._restarted and self._stage is not _Stage.UNKNOWN and not self._known:
            lines = self._heard.decode(errors="replace").splitlines()
            errors = [line.strip() for line in lines if "Error" in line]
            cause = f" (its main.py stops with {errors[0]})" if errors else ""
            raise EllerError(
                f"the board has MicroPython but is not running eller{cause}: run `eller install`"
            )
        self._write(_RESTART)
        self._stage, self._heard, self._restarted = _Stage.RESTARTING, b"", True
        self._greet_at, self._interrupt_at = now + _FIRST_PAUSE_SECONDS, now + _REBOOT_SECONDS
