"""A command's dealings with its terminal: signals, closed standard streams, and warnings."""

import io
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout

from ..errors import EllerError
from ..progress import Reporter


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP has come. It is handled like Ctrl-C, so the same work is kept."""

    def die(self) -> None:
        """End by the signal, as whoever sent it expects."""
        signal.signal(self.args[0], signal.SIG_DFL)
        signal.raise_signal(self.args[0])


@contextmanager
def handling(number: int, handler: Callable[..., object]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # only it gets signals
        yield
        return
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


@contextmanager
def ending_cleanly() -> Iterator[None]:
    """Turn SIGTERM and SIGHUP into a Terminated exception."""

    def terminate(number: int, _: object) -> None:
        raise Terminated(number)

    with ExitStack() as handlers:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup ignores SIGHUP
                handlers.enter_context(handling(number, terminate))
        yield


def run_until_ctrl_c(
    name: str, reporter: Reporter, turn: Callable[[], None] = lambda: time.sleep(1)
) -> None:
    """Call `turn` again and again. Ctrl-C is how the `name` is meant to end, so it is no error."""
    try:
        with handling(signal.SIGINT, signal.default_int_handler):  # a script's `&` turns it off
            reporter.note(f"Ctrl-C stops the {name}.")
            while True:
                turn()
    except KeyboardInterrupt as error:
        if isinstance(error, Terminated):
            raise


class _ClosedOutput(io.BytesIO):
    def write(self, data: object) -> int:
        raise EllerError("standard output is closed")


@contextmanager
def closed_streams_replaced() -> Iterator[None]:
    """Stand in for a closed stream, or `print` would send errors to standard output."""
    with ExitStack() as streams:
        if sys.stdout is None:
            closed = io.TextIOWrapper(_ClosedOutput(), write_through=True)
            streams.enter_context(redirect_stdout(closed))
        if sys.stderr is None:
            streams.enter_context(redirect_stderr(io.StringIO()))
        yield


@contextmanager
def warnings_noted(reporter: Reporter) -> Iterator[None]:
    """Show each Python warning as a plain line, without its file and source code."""
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_: reporter.note(f"eller: {message}")
        yield
