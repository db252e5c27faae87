"""Runs a wired board in real time, between the page's threads and perhaps a TCP client."""

import codecs
import threading
from base64 import b64encode
from collections import deque
from pathlib import Path
from typing import Any, NamedTuple

from eller.server.part import POLL_MS

from .. import jit
from ..link.simulated import SimLink, TcpSim
from .edges.clock import Clock
from .presses import Presses
from .wired import WiredBoard

_PIXELS_DRAWN = 1_000_000  # enough to repay compiling, and too few to warn if numba is missing
_KEPT_TEXT = 50_000  # characters of the terminal
_TEXT_RATE = 300_000  # bytes a second, about as fast as a Pico draws a maze
_BUSY_SHOW_SECONDS = 0.1  # between updates of the page while the firmware takes no rest


class Progress(NamedTuple):
    """How many frames, characters of the terminal and bytes of the receipt there have been."""

    frames: int = 0
    text: int = 0
    paper: int = 0


class LiveBoard:
    """One thread keeps calling `turn`. Others may use `presses`, `type` and `news`."""

    def __init__(self, wiring: dict[str, Any], flash: Path, tcp: TcpSim | None = None) -> None:
        self._tcp, self._clock = tcp, Clock()
        self._typed: deque[bytes] = deque()
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._text, self._text_count = "", 0

        self._news = threading.Condition()  # It guards these four.
        self._shown = Progress()
        self._shown_text, self._picture = "", b""
        self._look: dict[str, float] = {}

        self._shown_at, self._panel_bytes = 0.0, -1
        links = [SimLink(self._attend, self._on_text), *([tcp.link] if tcp else [])]
        self.board = WiredBoard(wiring, links, flash, self._clock, jit.compiler(_PIXELS_DRAWN))
        self.presses = Presses(self.board.machine.grounded)

    def turn(self) -> None:
        if rest := min(self.board.turn(), POLL_MS):
            self._show()
            (self._tcp.wait if self._tcp else self._clock.sleep)(rest / 1000)

    def type(self, data: bytes) -> None:
        self._typed.append(data)

    def news(self, seen: Progress, seconds: float) -> tuple[dict[str, Any], bytes]:
        """Wait at most `seconds` for what has not been `seen`. Return it, and any new picture."""
        with self._news:
            self._news.wait_for(lambda: self._shown != seen, seconds)
            now, text, printer = self._shown, self._shown_text, self.board.printer
            news = {
                "progress": now._asdict(),
                "text": text[max(0, len(text) - (now.text - seen.text)) :],
                "paper": b64encode(
                    printer.paper[seen.paper : now.paper] if printer else b""
                ).decode(),
            }
            return news | self._look, self._picture if now.frames != seen.frames else b""

    def _attend(self) -> bytes:
        """The firmware looks for typed keys at every turn, and all through a long answer too."""
        now = self._clock.seconds()
        self.presses.apply(now)
        if now - self._shown_at > _BUSY_SHOW_SECONDS:
            self._show()
        return self._typed.popleft() if self._typed else b""

    def _on_text(self, data: bytes) -> None:
        text = self._decode(data).replace("\r", "")
        self._text = (self._text + text)[-_KEPT_TEXT:]
        self._text_count += len(text)
        self._clock.sleep(len(data) / _TEXT_RATE)

    def _show(self) -> None:
        board, frames, picture = self.board, self._shown.frames, self._picture
        self._shown_at = self._clock.seconds()
        if board.panel and board.machine.panel_bytes != self._panel_bytes:
            self._panel_bytes, picture = board.machine.panel_bytes, board.panel.picture().tobytes()
        look = {"rotation": board.rotation, "brightness": board.brightness}
        frames += picture != self._picture or look != self._look
        now = Progress(frames, self._text_count, len(board.printer.paper) if board.printer else 0)
        if now != self._shown:
            with self._news:
                self._shown, self._shown_text = now, self._text
                self._picture, self._look = picture, look
                self._news.notify_all()
