"""Runs a simulated board until Ctrl-C. Its libraries are loaded only on use."""

import os
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

from ..errors import EllerError
from ..files import sole_writer
from ..progress import Terminal
from ..provision import boardfile
from .terminal import run_until_ctrl_c


def serve_serial_only(port: int) -> None:
    from ..link.simulated import TcpSim

    board = TcpSim(port)
    with suppress(KeyboardInterrupt):
        print(f"A simulated board is at {board.url}. Ctrl-C stops it.", flush=True)
        board.serve_forever()


def serve_page(
    name: str, port: int | None, flash: Path | None, no_open: bool, reporter: Terminal
) -> None:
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
        try:
            cleanup.enter_context(sole_writer(flash / ".lock", os.O_CREAT))
        except EllerError:
            raise EllerError(f"another simulator is using {flash}: give each its own") from None
        live = LiveBoard(board.settings, flash, tcp)
        page = Simulator(board, live)
        cleanup.enter_context(page.serving(open_browser=not no_open))
        cleanup.callback(live.board.shut_down)
        print(page.address, flush=True)
        if tcp:
            print(f"Its serial port is at {tcp.url}", flush=True)
        run_until_ctrl_c("simulator", reporter, live.turn)
