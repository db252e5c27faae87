"""The command that runs a simulated board."""

import signal
import tempfile
import threading
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from ..errors import EllerError
from ..progress import Terminal
from ..provision import boardfile
from . import options
from .board import BOARD_HELP
from .terminal import Terminated, handling


def _serve_serial_only(port: int) -> None:
    from ..simulator.board import TcpSim

    board = TcpSim(port)
    with suppress(KeyboardInterrupt):
        print(f"A simulated board is at {board.url}. Ctrl-C stops it.", flush=True)
        board.serve_forever()


def _serve_page(
    name: str, port: int | None, flash: Path | None, no_open: bool, reporter: Terminal
) -> None:
    import webbrowser

    from ..simulator.board import TcpSim
    from ..simulator.live import LiveBoard
    from ..simulator.server import Simulator

    board = boardfile.load(name)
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


@click.command()
@click.option("--board", metavar="NAME", help=f"Show this board in the browser. {BOARD_HELP}")
@click.option(
    "--tcp",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help="Put its serial port on this TCP port. 0 picks a free one.",
)
@click.option(
    "--flash",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    metavar="FOLDER",
    help="Keep its settings and records here. Default: only for this run.",
)
@click.option("--no-open", is_flag=True, help="Only print the page's address.")
@options.reporter
def sim(
    reporter: Terminal, /, board: str | None, tcp: int | None, flash: Path | None, no_open: bool
) -> None:
    """Run a simulated board, with its display and buttons in the browser.

    Try: eller sim --board waveshare-lcd-1.3
    """
    if board is not None:
        _serve_page(board, tcp, flash, no_open, reporter)
    elif tcp is None:
        raise click.UsageError("give --board NAME for a page, or --tcp PORT for a serial port")
    elif flash or no_open:
        raise EllerError(f"{'--flash' if flash else '--no-open'} is for a page: add --board")
    else:
        _serve_serial_only(tcp)
