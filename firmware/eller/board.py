"""Sets a board up from its board file, and runs the server until Ctrl-C."""

import gc
import select
import sys

from .compat import Any, const
from .server import restart
from .server.heap import Heap, NoRoom
from .server.link import Link
from .server.loop import Server

_USB_WINDOW = const(65536)  # for each core. The wire rests while a request is read.
_SAFE_THREADS = (1, 25)  # On older versions, flash writes hang once a thread has met a soft reset.

_RESERVED_BYTES = const(6656)  # for a maze's variables, and for garbage
_TERMINAL_BYTES = const(9216)  # for the code that reads and draws a typed maze, and for its text
_SOURCE_BYTES = const(8192)  # Compiling leaves gaps in the heap, which differ from boot to boot.
_SECOND_CORE_BYTES = const(7168)  # for its code, its buffer and its stack
_MEASURING_STEP = const(256)


def run() -> None:
    try:
        settings = _read_board_file()
    except Exception:
        settings = {}  # Serial must work all the same. Opening the parts will name the mistake.
    cores = 2 if settings.get("CORES") == 2 and sys.implementation.version >= _SAFE_THREADS else 1
    links = [Link(sys.stdin.buffer, sys.stdout.buffer, cores * _USB_WINDOW)]
    needs_setup = "CLOCK" in settings or "UART" in settings
    if needs_setup:
        from .device import setup

        links += setup.set_clock_and_open_uart(settings)

    heap = Heap(0, _TERMINAL_BYTES)
    server = Server(links, heap, _open_parts, cores)
    try:
        if not restart.resume(server):
            heap.size = _measure_heap(_RESERVED_BYTES + _SECOND_CORE_BYTES * (cores - 1))
            server.start(settings.get("AUTORUN"))
        _serve_until_a_restart(server)
    except KeyboardInterrupt:  # It may have broken off the restart's own saving.
        server.shut_down(restarting=False)
        raise
    finally:
        if needs_setup:
            setup.undo(links[1:])


def _read_board_file() -> dict[str, Any]:
    """Return the names that eller_board.py sets. With no such file, the board is a plain Pico."""
    try:
        return __import__("eller_board").__dict__
    except ImportError as error:
        if "eller_board" not in str(error):
            raise
        return {}


def _measure_heap(reserved: int) -> int:
    """Return the most bytes that a maze can have in a boot that loads no parts."""
    # These two are about the size of the streamer.
    for name in ("eller.server.commands", "eller.draw.tiles"):
        __import__(name)
    gc.collect()
    size = gc.mem_free() - reserved
    while True:
        try:
            bytearray(size + reserved // 2)  # The other half may lie in gaps between objects.
            return size - _SOURCE_BYTES if __file__.endswith(".py") else size
        except MemoryError:
            size -= _MEASURING_STEP


def _open_parts(can_retry: bool) -> Any:
    from .wiring.parts import open_parts

    return open_parts(_read_board_file, can_retry)


def _serve_until_a_restart(server: Server) -> None:
    poll = select.poll()
    for console in server.consoles:
        poll.register(console.link.reader, select.POLLIN)
    try:
        while True:
            busy = server.serve()
            wait = server.tick()
            if not busy:
                poll.ipoll(wait)
    except NoRoom as no_room:
        restart.make_room(server, *no_room.args)
