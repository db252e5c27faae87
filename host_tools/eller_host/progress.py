"""Tells how far long work has got, to a reporter that the caller passes in."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1.0  # work that is over sooner shows nothing
_REDRAW_SECONDS = 0.2
_LOG_SECONDS = 5.0  # between lines, when standard error is not a terminal
_LONGEST_SECONDS = 1e12  # that timedelta can show
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # all but the line feed


class Reporter:
    """Hears about long work, and by itself tells nobody. Override what you want to hear."""

    def progress(self, meter: "Meter") -> None:
        """Hear that more of the cells of `meter` are done. Raising here stops the work."""

    def note(self, text: str) -> None:
        """Hear `text`, which is something that the user should know."""

    def trace(self, text: str) -> None:
        """Hear `text`, which is a request to a board or a frame from it."""


SILENT = Reporter()


class Meter:
    """One pass over `total` cells, or over an endless maze."""

    def __init__(
        self, label: str, total: int | None, done: int = 0, reporter: Reporter = SILENT
    ) -> None:
        self.label = label
        self.total = total
        self.done = done
        self._reporter = reporter

    def add(self, cells: int) -> None:
        self.done += cells
        self._reporter.progress(self)


class Terminal(Reporter):
    """Progress, rate and time left on standard error."""

    def __init__(self) -> None:
        self.shows_progress = True
        self.shows_trace = False
        self._meter: Meter | None = None
        self._bar: Progress | None = None

    def progress(self, meter: Meter) -> None:
        now = time.monotonic()
        if meter is not self._meter:  # its first cells include start-up, which is no rate
            self.remove_bar()
            self._meter, self._done_before = meter, meter.done
            self._began, self._due = now, now + _QUIET_SECONDS
        if not self.shows_progress or now < self._due:
            return
        rate = (meter.done - self._done_before) / (now - self._began)
        text = f"{meter.done:,} cells, {rate:,.0f} a second"
        if meter.total and rate:
            seconds = min((meter.total - meter.done) / rate, _LONGEST_SECONDS)
            left = timedelta(seconds=round(seconds))
            text = f"{100 * meter.done // meter.total}%, {text}, {left} left"
        if sys.stderr.isatty() and not self.shows_trace:
            self._draw(meter, text)
            self._due = now + _REDRAW_SECONDS
        else:
            note(f"{meter.label}: {text}")
            self._due = now + _LOG_SECONDS

    def note(self, text: str) -> None:
        self.remove_bar()
        note(text)

    def trace(self, text: str) -> None:
        if self.shows_trace:
            note(f"{time.monotonic() % 1000:7.3f} {text}")

    def remove_bar(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _draw(self, meter: Meter, text: str) -> None:
        if self._bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, Progress

            self._bar = Progress(
                meter.label,
                BarColumn(16),
                "{task.description}",
                console=Console(stderr=True),
                transient=True,
                auto_refresh=False,
                redirect_stdout=False,
            )
            self._bar.add_task(text, total=meter.total)
            self._bar.start()
        task = self._bar.task_ids[0]
        self._bar.update(task, completed=meter.done, description=text, refresh=True)


@contextmanager
def shown() -> Iterator[Terminal]:
    """Give a reporter for standard error, and remove its progress bar afterwards."""
    terminal = Terminal()
    try:
        yield terminal
    finally:
        terminal.remove_bar()


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey, which a name or a file may hold."""
    return _CONTROL.sub(lambda control: repr(control[0])[1:-1], text)


def note(text: str) -> None:
    print(printable(text), file=sys.stderr)
