"""What this package needs in order to run unchanged on MicroPython and on CPython.

MicroPython's compiler recognises `const`, `@micropython.viper` and the pointer types by
their spelling, so on a board those names are imported and never called. Viper rejects
`-> None`, which is why viper functions carry a `type: ignore` for mypy.
"""

import sys
from array import array

TYPE_CHECKING = False
ptr8 = bytearray
ptr32 = array


def as_written(loop):
    """The default `compiler` of the classes that run loops. The PC passes one that compiles."""
    return loop


const = as_written


class micropython:
    viper = as_written


if sys.implementation.name == "micropython":
    from gc import threshold
    from time import ticks_diff, ticks_ms

    # MicroPython has no typing module, and never evaluates an annotation.
    Any = Callable = Iterable = Iterator = Sequence = None
else:
    from collections.abc import Callable, Iterable, Iterator, Sequence  # noqa: F401
    from time import monotonic
    from typing import Any

    threshold = as_written

    def ticks_ms():
        return int(monotonic() * 1000)

    def ticks_diff(later, earlier):
        return later - earlier


Cell = Command = Compiler = Rows = Sending = Sized = Any  # compat.pyi says what each one is.
