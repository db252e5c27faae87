"""Lets e-paper finish what it has begun, because it is damaged if it is left powered."""

import io
import os
import select
import sys

from machine import Timer
from micropython import kbd_intr

from ..compat import Any, Callable, const

_CTRL_C = const(3)
_NO_KEY = const(-1)
_LONGEST_SECONDS = const(60)  # The slowest panels take 35. A missing one stays busy for ever.


def run_undisturbed(work: Callable[[], Any]) -> Any:
    """Meanwhile Ctrl-C is an ordinary byte, which the console acts on afterwards."""
    seconds = 0

    def each_second(timer: Timer) -> None:
        nonlocal seconds
        seconds += 1
        if select.select([sys.stdin], [], [], 0)[0]:
            print("eller: refreshing")  # The PC tool goes on waiting when it hears this.
        if seconds >= _LONGEST_SECONDS:
            # What a timer raises is lost, so it stops `work` by typing Ctrl-C on a second terminal.
            kbd_intr(_CTRL_C)
            usual_terminal = os.dupterm(io.BytesIO(b"\x03"))  # type: ignore[attr-defined]
            os.dupterm_notify(None)  # type: ignore[attr-defined]
            os.dupterm(usual_terminal)  # type: ignore[attr-defined]

    timer = Timer(period=1000, callback=each_second)  # type: ignore[call-overload]
    try:
        kbd_intr(_NO_KEY)
        return work()
    except KeyboardInterrupt:
        if seconds < _LONGEST_SECONDS:
            raise
        raise ValueError("the DISPLAY stays busy for ever: is it plugged in?") from None
    finally:
        timer.deinit()
        kbd_intr(_CTRL_C)
