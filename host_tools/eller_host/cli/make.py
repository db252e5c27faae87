"""The commands that make a maze: stream, generate and resume."""

import math
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import click
import cloup

from .. import api
from ..delivery import Delivery
from ..drawing.options import Drawing
from ..drawing.text import line_length, text_bytes
from ..drawing.view import View
from ..errors import EllerError, command
from ..fileformat.reader import MazeFile, open_file
from ..link.ports import BAUD
from ..link.streamed import Streamed
from ..model import Source
from ..progress import Terminal
from ..sources.braided import Braided
from ..sources.producer import Producer
from . import options
from .book import book
from .terminal import handling

_LOCAL: list[object] = ["--local"]
_MOST_WRAPPED_BYTES = 1_000_000  # of text that is wider than the terminal
_CELLS_THAT_LOOK_GREY = 500 * 500  # in a picture that is scaled to fit a screen
_GREY_PICTURE = ". On a screen its walls blur into grey: --distances shows its shape"


@contextmanager
def making(
    maze: Producer | Braided[Any], reporter: Terminal, closable: bool = True
) -> Iterator[None]:
    """Let the first Ctrl-C close an endless maze, and report any repairs at the end."""

    def finish(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        maze.finish()

    on_ctrl_c: Callable[..., object] = signal.default_int_handler
    if closable and not maze.height:
        on_ctrl_c = finish
    try:
        with maze, handling(signal.SIGINT, on_ctrl_c):
            yield
    finally:
        if isinstance(maze.plain, Streamed) and (repairs := maze.plain.repairs):
            faults = "fault" if repairs == 1 else "faults"
            reporter.note(f"recovered from {repairs} {faults} on the link")


@contextmanager
def resumable(maze: Source, path: str, flags: list[object], then: str = "") -> Iterator[None]:
    """If the work stops and leaves part of `maze` in `path`, say how to go on."""
    try:
        yield
    except (EllerError, OSError, KeyboardInterrupt) as error:
        with suppress(EllerError, OSError), open_file(path) as kept:
            ours = (kept.width, kept.recipe) == (maze.width, maze.recipe)
            if ours and not kept.complete:
                error.add_note(f"{path} holds {kept.rows:,} rows. Continue with:")
                error.add_note(f"  {command('resume', path, *flags)}{then}")
                if flags != _LOCAL:
                    error.add_note(f"or, with no board: {command('resume', path, *_LOCAL)}")
        raise


def link_flags(port: str | None, baud: int) -> list[object]:
    flags: list[object] = ["--port", port] if port else []
    return flags if baud == BAUD else [*flags, "--baud", baud]


def deliver(delivery: Delivery, reporter: Terminal, reports: bool = False) -> None:
    """Run `delivery`, and then name any flags that had no effect. With `reports`, name the file."""
    view, drawing = delivery.view, delivery.view.drawing
    if delivery.path is None and sys.stdout.isatty():
        _check_against_the_terminal(view, reporter)
    delivery.run(reporter)
    if ignored := delivery.describe_ignored(options.given_flags()):
        reporter.note(ignored)
    cells = view.cells if drawing.crop else view.maze.cells  # An endless one has now been closed.
    shows_walls = delivery.extension == ".png" and not (drawing.overview or drawing.distances)
    hint = _GREY_PICTURE if shows_walls and cells >= _CELLS_THAT_LOOK_GREY else ""
    if delivery.path and (reports or hint):
        reporter.note(f"{delivery.path}: {view.maze}{hint}")


def _check_against_the_terminal(view: View, reporter: Terminal) -> None:
    columns = shutil.get_terminal_size().columns
    if line_length(view) <= columns:
        return
    problem = (
        f"this maze is {line_length(view):,} letters wide and the terminal {columns}: "
        "save it with -o FILE, draw a part with --crop X,Y,WxH, or use `eller view`"
    )
    if view.cells == math.inf or text_bytes(view) > _MOST_WRAPPED_BYTES:
        raise EllerError(problem)
    reporter.note(problem)


def _make_and_deliver(
    maze: Producer | Braided[Any],
    resume_flags: list[object],
    reporter: Terminal,
    output: str | None,
    force: bool,
    **drawing_options: Any,
) -> None:
    drawing = Drawing(**drawing_options)
    delivery = Delivery(maze, output, force, drawing, interactive=True)
    if delivery.waits_to_be_closed:
        reporter.note("This maze is endless: Ctrl-C closes it.")
    if delivery.prints_as_it_goes and sys.stdout.isatty():
        reporter.shows_progress = False
    with ExitStack() as cleanup:
        if rows := delivery.rows_path:
            then = "" if rows == output else "\nand draw it with `eller render`"
            cleanup.enter_context(resumable(maze, rows, resume_flags, then))
        cleanup.enter_context(making(maze, reporter, closable=not drawing.crop))
        deliver(delivery, reporter, reports=True)


def announce(maze: Source, asked: int | str | None, reporter: Terminal) -> None:
    """Report a word's number, or a drawn seed."""
    assert maze.recipe
    if isinstance(asked, str):
        reporter.note(f"seed {asked} is {maze.recipe.seed}")
    elif asked is None:
        reporter.note(" --".join(maze.words()).replace("=", " "))


@cloup.command()
@options.size
@options.output
@options.link
@options.marks
@options.recipe
@options.view
@options.look
@options.reporter
def stream(reporter: Terminal, /, port: str | None, baud: int, timeout: float, **rest: Any) -> None:
    """Receive a maze from a board.

    A width of max, as in maxx1000, is the widest that the board can make. A height of inf is
    endless: Ctrl-C closes it. Faults on the link are repaired on the way.
    """
    recipe = options.take_recipe(rest)
    maze = api.stream(**recipe, port=port, baud=baud, timeout=timeout, reporter=reporter)
    announce(maze, recipe["seed"], reporter)
    _make_and_deliver(maze, link_flags(port, baud), reporter, **rest)
    if rest["output"]:
        for line in maze.plain.summary():
            reporter.note(line)
        if maze.braid:
            reporter.note("The braid's loops were added on this PC.")


@cloup.command()
@options.size
@options.output
@options.marks
@options.recipe
@options.view
@options.look
@options.jobs
@options.reporter
def generate(reporter: Terminal, /, jobs: int | None, **rest: Any) -> None:
    """Make the same maze on this PC.

    A height of inf is endless: Ctrl-C closes it. A crop is made without the rows above it.
    """
    recipe = options.take_recipe(rest)
    if recipe["width"] is None:
        raise EllerError("max is the widest maze of a board: use `eller stream`, or give a number")
    maze = api.generate(**recipe, jobs=jobs)
    announce(maze, recipe["seed"], reporter)
    _make_and_deliver(maze, _LOCAL, reporter, **rest)


@cloup.command()
@click.argument("file")
@options.link
@click.option("--local", is_flag=True, help="Continue on this PC, with no board.")
@options.jobs
@click.option("--finish", is_flag=True, help="Close the maze where it stands. Needs no board.")
@click.option("--repair", is_flag=True, help="Check all of it, and continue from any damage.")
@options.reporter
def resume(
    reporter: Terminal,
    /,
    file: str,
    local: bool,
    jobs: int | None,
    finish: bool,
    repair: bool,
    **link: Any,
) -> None:
    """Continue an unfinished .eller file."""
    if local and link["port"]:
        raise EllerError("choose one of --local and --port")

    with ExitStack() as cleanup:

        def make(*recipe: Any) -> Producer:
            maze: Producer
            if local:
                maze, flags = api.generate(*recipe, jobs=jobs).plain, _LOCAL
            else:
                maze = api.stream(*recipe, **link, reporter=reporter).plain
                flags = link_flags(link["port"], link["baud"])
            cleanup.enter_context(resumable(maze, file, flags))
            cleanup.enter_context(making(maze, reporter))
            return maze

        maze = api.resume(file, make, finish, repair, reporter=reporter)
    state = "complete already" if isinstance(maze, MazeFile) else "complete"
    reporter.note(f"{file}: {maze}, {state}")


COMMANDS = [stream, generate, resume, book]
