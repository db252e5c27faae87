"""The clock and the UART, for board files that ask for them."""

import sys
import time

import machine

from ..compat import Any, const
from ..server.link import Link
from .pins import CLOCK_RANGE, uart_number

_STOCK_HERTZ = const(133_000_000)  # the most that an RP2040 is rated for at its usual voltage
_VREG = 0x40064000  # the register of the RP2040's core voltage
_VREG_LEVEL = const(0xF0)
_VREG_1_15_V = const(0xC0)  # at which 200 MHz is rated
_SETTLE_US = const(1000)  # as long as the SDK waits after changing the voltage
_WRITE_TIMEOUT_MS = const(50)
_UART_WINDOW = const(2048)  # With no flow control, a PC's driver is sure to hold only 4 KB.

_IS_RP2040 = "RP2040" in sys.implementation._machine
_FIRST_HERTZ = machine.freq()
_FIRST_VREG = machine.mem32[_VREG] if _IS_RP2040 else 0


def set_clock_and_open_uart(board: dict[str, Any]) -> list[Link]:
    """A setting with a mistake is skipped here. The board file's checker names it later."""
    try:
        _set_clock(board["CLOCK"])  # It comes first, as a bus works out its rate when it is opened.
    except (KeyError, TypeError, ValueError):
        pass
    try:
        return [_open_uart(board["UART"])]
    except (KeyError, TypeError, ValueError):
        return []


def undo(uarts: list[Link]) -> None:
    """Leave the chip as it was found, because these settings would outlast a soft reset."""
    for link in uarts:
        link.writer.deinit()  # MicroPython 1.23 would let it go on writing to its old buffer.
    if machine.freq() != _FIRST_HERTZ:
        machine.freq(_FIRST_HERTZ)
        if _IS_RP2040:
            machine.mem32[_VREG] = _FIRST_VREG


def _set_clock(hertz: int) -> None:
    if not CLOCK_RANGE[0] <= hertz <= CLOCK_RANGE[1]:
        return
    if hertz > _STOCK_HERTZ and _IS_RP2040:
        machine.mem32[_VREG] = _FIRST_VREG & ~_VREG_LEVEL | _VREG_1_15_V
        time.sleep_us(_SETTLE_US)
    try:
        machine.freq(hertz, hertz)  # type: ignore[call-overload]  # The second is the buses' clock.
    except TypeError:  # MicroPython 1.23 takes only one rate.
        machine.freq(hertz)


def _open_uart(wiring: dict[str, int]) -> Link:
    uart = machine.UART(
        uart_number(wiring["tx"]),
        wiring.get("baud", 115200),
        tx=machine.Pin(wiring["tx"]),
        rx=machine.Pin(wiring["rx"], pull=machine.Pin.PULL_UP),
        rxbuf=512,
        timeout=_WRITE_TIMEOUT_MS,
        timeout_char=_WRITE_TIMEOUT_MS,
    )
    return Link(uart, uart, _UART_WINDOW)
