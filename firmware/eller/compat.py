"""What CPython needs in order to run this package unchanged.

MicroPython's compiler handles `const`, `@micropython.viper` and the pointer types by
their spelling, so on a board those names are imported and never called. Viper rejects
`-> None`, which is why its functions excuse themselves to mypy.
"""

import time
from array import array

TYPE_CHECKING = False
ptr8 = bytearray
ptr32 = array


def const(value):
    return value


class micropython:
    viper = const


try:
    from time import ticks_diff, ticks_ms
except ImportError:

    def ticks_ms():
        return int(time.monotonic() * 1000)

    def ticks_diff(later, earlier):
        return later - earlier
