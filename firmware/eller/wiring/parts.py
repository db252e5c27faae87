"""Opens the screen and the printer that the board file names, or says what is wrong with it."""

import gc
import sys

from machine import Pin

from ..compat import Any, Callable, const
from ..server.part import Part

_WHILE_LOADING = const(4096)  # bytes between collections, which keeps the free heap in one piece
_WHEN_FULL = const(-1)


def open_parts(read_board_file: Callable[[], dict[str, Any]], can_retry: bool) -> list[Part]:
    """With `can_retry`, a MemoryError is raised. Any other error becomes a Mistake."""
    gc.threshold(_WHILE_LOADING)
    try:
        return _open({name: value for name, value in read_board_file().items() if name[0] != "_"})
    except Exception as error:
        if can_retry and isinstance(error, MemoryError):
            raise
        from .mistake import Mistake

        return [Mistake(error)]
    finally:
        gc.threshold(_WHEN_FULL)


def open_screen(board: dict[str, Any]) -> Part:
    """The picture gets its memory first, while the heap is in one piece."""
    from ..screen.drivers import open_canvas

    if "SLOW" in board:
        from ..screen.undisturbed import run_undisturbed

        canvas = run_undisturbed(lambda: open_canvas(board))
        from ..screen.still import Still

        return Still(board, canvas)
    canvas = open_canvas(board)
    from ..screen.screen import Screen

    return Screen(board, canvas)


def _open(board: dict[str, Any]) -> list[Part]:
    parts: list[Part] = []
    if board:
        from . import boardfile

        boardfile.check(board)
        # The checker is never needed again, and the largest levels can use its 5 KB.
        del sys.modules[boardfile.__name__], sys.modules["eller.wiring"].boardfile
    for pin in board.get("LED", {}).values():
        Pin(pin, Pin.OUT, value=1)  # This turns it off. Left pulled down, it would glow.
    if "PANEL" in board:
        parts.append(open_screen(board))
    if "PRINTER" in board:
        from ..printer.printer import Printer

        parts.append(Printer(board))
    return parts
