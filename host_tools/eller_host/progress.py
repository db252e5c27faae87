"""Progress, rate and time left on standard error. Silent unless the command turns it on."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1.0
_LOG_SECONDS = 5.0  # between lines, when standard error is not a terminal

_shown = False
_bar: "Progress | None" = None


@contextmanager
def shown(wanted: bool = True) -> Iterator[None]:
    global _shown
    before, _shown = _shown, wanted
    try:
        yield
    finally:
        _shown = before
        _remove_bar()


def _remove_bar() -> None:
    global _bar
    if _bar:
        _bar.stop()
        _bar = None


class Meter:
    """One pass over `total` cells, or over an endless maze."""

    def __init__(self, label: str, total: int | None, done: int = 0) -> None:
        self._label, self._total = label, total
        self._done = done
        self._done_before: int | None = None
        self._began = self._due = 0.0
        _remove_bar()

    def add(self, cells: int) -> None:
        self._done += cells
        now = time.monotonic()
        if self._done_before is None:  # the first cells include start-up, which is no rate
            self._done_before, self._began, self._due = self._done, now, now + _QUIET_SECONDS
        if not _shown or now < self._due:
            return
        rate = (self._done - self._done_before) / (now - self._began)
        text = f"{self._done:,} cells, {rate:,.0f} a second"
        if self._total and rate:
            left = timedelta(seconds=round(min((self._total - self._done) / rate, 1e12)))
            text = f"{100 * self._done // self._total}%, {text}, {left} left"
        if sys.stderr.isatty():
            self._draw(text)
            self._due = now + 0.2
        else:
            print(f"{self._label}: {text}", file=sys.stderr)
            self._due = now + _LOG_SECONDS

    def _draw(self, text: str) -> None:
        global _bar
        if _bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress

            _bar = Progress(
                self._label,
                BarColumn(16),
                "{task.description}",
                console=Console(stderr=True),
                transient=True,
                auto_refresh=False,
                redirect_stdout=False,
            )
            _bar.add_task(text, total=self._total)
            _bar.start()
        _bar.update(_bar.task_ids[0], completed=self._done, description=text, refresh=True)


def warn(text: str) -> None:
    if _shown:
        note(text)


def note(text: str) -> None:
    """Tell the user something, in place of any bar."""
    _remove_bar()
    print(text, file=sys.stderr)
