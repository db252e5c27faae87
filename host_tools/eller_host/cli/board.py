"""The commands that set a board up or talk to it. Their libraries are loaded only on use."""

import re
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import cloup

from eller.server.progress import SOLVING

from ..errors import BadMaze, EllerError
from ..files import replacing, require_free
from ..link.connection import connect
from ..link.ports import SIMULATED_PORT
from ..link.selftest import examine, measure
from ..link.streamed import widest
from ..progress import Terminal, note
from ..provision import boardfile
from ..provision.models import MODELS, plugged_model
from . import options, simulating

_BOARD_HELP = "A name from `eller boards`, or the path of your own board file."


@cloup.command()
@options.port
@click.option("--board", metavar="NAME", help=f"{_BOARD_HELP} Default: the one it has, or pico.")
@click.option("--library", is_flag=True, help="Install only the library, and leave main.py alone.")
@options.reporter
def install(reporter: Terminal, /, port: str | None, board: str | None, library: bool) -> None:
    """Put the firmware on a board that has MicroPython."""
    from ..provision.install import install

    if port == SIMULATED_PORT:
        raise EllerError(
            "the simulated board needs no installing: try `eller stream 40x20 --port sim`"
        )
    if facts := install(port, board, note, reporter, library):
        print(f"eller {facts['version']} is running; its widest maze is {widest(facts):,} columns")
    else:
        print("The library is installed, and made a maze correctly. Use `from eller import Maze`.")


@cloup.command()
@click.option("--board", default="pico", metavar="NAME", help=f"{_BOARD_HELP} Default: pico.")
@click.option(
    "--model",
    type=click.Choice(list(MODELS)),
    help="The kind of Pico. Default: that of --micropython or of a board in BOOTSEL mode, or pico.",
)
@click.option(
    "--micropython",
    "base",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The MicroPython image to build on. Default: download the official one.",
)
@click.option(
    "-o",
    "--output",
    default="eller.uf2",
    metavar="FILE",
    help="The image to write. Default: eller.uf2.",
)
@options.force
def uf2(board: str, model: str | None, base: Path | None, output: str, force: bool) -> None:
    """Make one drag-and-drop image for a new Pico.

    It holds MicroPython, eller and the board file. It replaces all files on the board.
    """
    from ..provision.bundle import SOURCE_NOTE, can_compile
    from ..provision.uf2 import build

    wiring = boardfile.load(board)
    require_free(output, force)
    if not (model or base) and (model := plugged_model()):
        note(f"The board in BOOTSEL mode is a {model}, or its W, which runs the same image.")
    if not can_compile():
        note(SOURCE_NOTE)
    image, model = build(wiring, base, model)
    with replacing(output, force) as file:
        file.write(image)
    print(f"{output}: for a {model}, with the board file {wiring.name}")
    drive = MODELS[model].drive
    print(f"Hold BOOTSEL while you plug the board in, then copy this file onto the {drive} drive.")
    print("That replaces MicroPython and ALL FILES on the board. `eller install` keeps them.")


@cloup.command()
def boards() -> None:
    """List the boards and their wiring."""
    for name in boardfile.stock_boards():
        board = boardfile.load(name)
        print(f"{name:20}{board.summary}")
        for line in board.wiring():
            print(f"{'':22}{line}")
    print(f"\nTo make your own, copy a file from {boardfile.DATA / 'boards'}")


@cloup.command()
@click.argument("words", nargs=-1, required=True)
@options.link
@options.reporter
def send(reporter: Terminal, /, words: tuple[str, ...], **link: Any) -> None:
    """Type one command at the board, such as info."""
    line = " ".join(words)
    endless = re.match(r"\s*maze\s+\S*xinf\b", line, re.IGNORECASE)
    if not line.isprintable() or "$" in line or endless:
        raise EllerError("that needs a terminal of its own, such as `mpremote repl`")

    def show(text: bytes) -> None:
        if text.startswith(b"error: "):
            raise EllerError(f"the board says: {text[7:].decode(errors='replace').strip()}")
        if text.startswith(SOLVING.encode()):
            note(text.decode(errors="replace").strip())
        else:
            sys.stdout.buffer.write(text)

    with closing(connect(**link, reporter=reporter)) as connection:
        connection.greet()
        connection.type(line, show)


@cloup.command()
@options.link
@click.option(
    "--seconds",
    type=click.FloatRange(0.01, 3600),
    default=3.0,
    help="How long to measure each figure. Default: 3.",
)
@options.reporter
def bench(reporter: Terminal, /, seconds: float, **link: Any) -> None:
    """Measure a board's speed."""
    with closing(connect(**link, reporter=reporter)) as connection:
        for name, figure in measure(connection, seconds):
            print(f"{name:26}{figure}", flush=True)


@cloup.command()
@options.link
@options.reporter
def selftest(reporter: Terminal, /, **link: Any) -> None:
    """Check a board, and print a report to paste into a bug report."""
    failed = []
    with closing(connect(**link, reporter=reporter)) as connection:
        for result in examine(connection):
            print(f"{result.verdict:5}{result.name:16}{result.text}", flush=True)
            if result.verdict == "FAIL":
                failed.append(result.name)
    if failed:
        raise BadMaze(f"the board fails: {', '.join(failed)}")


@cloup.command()
@click.option("--board", metavar="NAME", help=f"Show this board in the browser. {_BOARD_HELP}")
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
    """Run a simulated board, with its display in the browser.

    Try: eller sim --board waveshare-lcd-1.3
    """
    if board is not None:
        simulating.serve_page(board, tcp, flash, no_open, reporter)
    elif tcp is None:
        raise click.UsageError("give --board NAME for a page, or --tcp PORT for a serial port")
    elif flash or no_open:
        raise EllerError(f"{'--flash' if flash else '--no-open'} is for a page: add --board")
    else:
        simulating.serve_serial_only(tcp)


COMMANDS = [install, uf2, boards, send, bench, selftest, sim]
