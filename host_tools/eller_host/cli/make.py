"""The commands that make a maze: stream, generate and resume."""

import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from .. import client, producer, progress, store
from ..errors import EllerError, command
from ..mazefile import MazeFile
from ..opening import open_maze
from ..ports import BAUD
from ..render import plan, render
from ..render.drawing import Drawing
from . import options


@contextmanager
def _making(maze: producer.Producer, closable: bool = True) -> Iterator[None]:
    """The first Ctrl-C closes an endless maze. Repairs are reported however it ends."""

    def finish(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        maze.finish()

    closable = closable and not maze.height
    before = signal.signal(signal.SIGINT, finish if closable else signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        maze.close()
        if isinstance(maze, client.Streamed) and maze.repairs:
            progress.note(
                f"recovered from {maze.repairs} fault{'s' * (maze.repairs > 1)} on the link"
            )


@contextmanager
def _resumable(
    maze: producer.Producer, path: str, how: list[object], then: str = ""
) -> Iterator[None]:
    """If the work stops and leaves part of `maze` in `path`, say how to go on."""
    try:
        yield
    except (EllerError, OSError, KeyboardInterrupt) as error:
        with suppress(EllerError, OSError), open_maze(path) as kept:
            ours = (kept.width, kept.recipe) == (maze.width, maze.recipe)
            if ours and isinstance(kept, MazeFile) and not kept.complete:
                error.add_note(f"{path} holds {kept.rows:,} rows. Continue with:")
                error.add_note(f"  {command('resume', path, *how)}{then}")
                if "--local" not in how:
                    error.add_note("With no board, --local in place of --port does it on this PC.")
        raise


def _link_flags(port: str | None, baud: int) -> list[object]:
    return [*(("--port", port) if port else ()), *(("--baud", baud) if baud != BAUD else ())]


def _deliver(
    maze: producer.Producer, how: list[object], output: str | None, force: bool, **drawing: Any
) -> None:
    look = Drawing(**drawing)
    _, extension = plan(maze, output, force, look)
    # A maze made here can be made again for each pass, and a crop is all of an endless one.
    direct = isinstance(maze, producer.Generated) if maze.height else look.crop
    if not maze.height and not direct and (output or look.needs_whole_maze):
        progress.note("This maze is endless: Ctrl-C closes it.")
    if output and extension == ".eller":
        with _resumable(maze, output, how), _making(maze):
            store.save(maze, output, force)
    elif direct or not (output or look.needs_whole_maze):
        with _making(maze, not look.crop), progress.shown(bool(output) or not sys.stdout.isatty()):
            render(maze, output, force, **drawing)
    else:
        # The rows go to a file first, so that a failure on the way does not cost them.
        with ExitStack() as cleanup:
            folder = None if output else cleanup.enter_context(tempfile.TemporaryDirectory())
            rows = str(Path(folder, "maze.eller")) if folder else f"{output}.eller"
            if os.path.exists(rows):
                raise EllerError(f"{rows} is in the way: resume and render it, or remove it")
            if output:
                cleanup.enter_context(
                    _resumable(maze, rows, how, "\nand draw it with `eller render`")
                )
            with _making(maze):
                store.save(maze, rows)
            with open_maze(rows) as stored:
                try:
                    render(stored, output, force, **drawing)
                except EllerError as error:
                    if output:
                        error.add_note(f"The maze is kept in {rows}")
                    raise
            os.remove(rows)
    if output:
        progress.note(f"{output}: {maze}")


def _announce(maze: producer.Producer, seed: int | None) -> None:
    if seed is None:
        progress.note(f"seed {maze.recipe.seed}")


@click.command()
@options.recipe
@options.link
@options.drawing
def stream(
    size: tuple[int, int | None],
    seed: int | None,
    join: float,
    drop: float,
    port: str | None,
    baud: int,
    timeout: float,
    **rest: Any,
) -> None:
    """Receive a maze from a board.

    A height of inf is endless: Ctrl-C closes it. Faults on the link are repaired on the way.
    """
    maze = client.stream(*size, seed, join, drop, port=port, baud=baud, timeout=timeout)
    _announce(maze, seed)
    _deliver(maze, _link_flags(port, baud), **rest)


@click.command()
@options.recipe
@options.drawing
def generate(
    size: tuple[int, int | None], seed: int | None, join: float, drop: float, **rest: Any
) -> None:
    """Make the same maze on this PC.

    A height of inf is endless: Ctrl-C closes it.
    """
    maze = producer.generate(*size, seed, join, drop)
    _announce(maze, seed)
    _deliver(maze, ["--local"], **rest)


@click.command()
@click.argument("file")
@options.link
@click.option("--local", is_flag=True, help="Continue on this PC, with no board.")
@click.option("--finish", is_flag=True, help="Close the maze where it stands. Needs no board.")
@click.option("--repair", is_flag=True, help="Check all of it, and continue from any damage.")
def resume(
    file: str, port: str | None, baud: int, timeout: float, local: bool, finish: bool, repair: bool
) -> None:
    """Continue an unfinished .eller file."""
    if local and port:
        raise EllerError("choose one of --local and --port")

    with ExitStack() as cleanup:

        def make(*recipe: Any) -> producer.Producer:
            maze = (
                producer.generate(*recipe)
                if local
                else client.stream(*recipe, port=port, baud=baud, timeout=timeout)
            )
            cleanup.enter_context(
                _resumable(maze, file, ["--local"] if local else _link_flags(port, baud))
            )
            cleanup.enter_context(_making(maze))
            return maze

        maze = store.resume(file, make, finish, repair)
    progress.note(f"{file}: {maze}, complete{' already' * isinstance(maze, MazeFile)}")


COMMANDS = [stream, generate, resume]
