"""Runs a simulated board until Ctrl-C. Its libraries are loaded only on use."""

import signal
import tempfile
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

from ..errors import EllerError
from ..progress import Terminal
from ..provision import boardfile
from .terminal import Terminated, handling


def serve_serial_only(port: int) -> None:
    from ..link.simulated import TcpSim

    board = TcpSim(port)
    with suppress(KeyboardInterrupt):
        print(f"A simulated board is at {board.url}. Ctrl-C stops it.", flush=True)
        board.serve_forever()


def serve_page(
    name: str, port: int | None, flash: Path | None, no_open: bool, reporter: Terminal
) -> None:
    import webbrowser

    from ..link.simulated import TcpSim
    from ..simulator.live import LiveBoard
    from ..simulator.server import Simulator

    board = boardfile.load(name)
    if "DISPLAY" in board.settings:
        raise EllerError("the simulator cannot run a driver of your own: try a stock board")
    tcp = None if port is None else TcpSim(port)
    with ExitStack() as cleanup:
        flash = flash or Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        flash.mkdir(parents=True, exist_ok=True)
        live = LiveBoard(board.settings, flash, tcp)
        page = Simulator(board, live)
        cleanup.enter_context(page.serving())
        # A script's `&` turns Ctrl-C off.
        cleanup.enter_context(handling(signal.SIGINT, signal.default_int_handler))
        try:
            print(page.address, flush=True)
            if tcp:
                print(f"Its serial port is at {tcp.url}", flush=True)
            if not no_open:  # in a thread, as some browsers do not return until they are closed
                threading.Thread(target=webbrowser.open, args=(page.address,), daemon=True).start()
            reporter.note("Ctrl-C stops the simulator.")
            live.run()
        except Terminated:
            raise
        except KeyboardInterrupt:
            return
