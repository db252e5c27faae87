"""The command that shows a maze in the browser."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from .. import api
from ..errors import EllerError
from ..files import require_free
from ..formats import STORED
from ..link.streamed import Streamed
from ..progress import Terminal
from . import make, options
from .terminal import run_until_ctrl_c
from .wording import explain

if TYPE_CHECKING:
    from ..viewer.scenes import Scene

_OF_STREAM = {parameter.name: parameter for parameter in make.stream.params}
_RECIPE = ("seed", "join", "drop", "winding", "braid")
_LINK = ("baud", "timeout", "force")
_FIND_THE_PICO = ""


def _size(text: str) -> tuple[int, int | None] | None:
    """Return `text` as a size, or None if it is no size or is the name of a file."""
    if os.path.lexists(text):
        return None
    try:
        size: tuple[int, int | None] = _OF_STREAM["size"].type.convert(text, None, None)
    except click.BadParameter:
        return None
    return size


def _refuse_flags(names: tuple[str, ...], why: str) -> None:
    given = options.given_flags()
    for name in names:
        if name in given:
            raise EllerError(f"{given[name]} {why}")


@contextmanager
def _showing(scene: "Scene", no_open: bool) -> Iterator[None]:
    from ..viewer.server import Viewer

    viewer = Viewer(scene)
    with closing(scene), viewer.serving(open_browser=not no_open):
        print(viewer.address, flush=True)
        yield


def _show_live(
    maze: Streamed,
    output: str | None,
    force: bool,
    resume_flags: list[object],
    no_open: bool,
    reporter: Terminal,
) -> None:
    from ..viewer.scenes import LiveScene

    with ExitStack() as cleanup:
        cleanup.enter_context(maze).cursor()  # a missing board is an error, not an empty page
        if path := output:
            cleanup.enter_context(make.resumable(maze, path, resume_flags))
        else:
            folder = cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
            path = os.path.join(folder, f"maze{STORED}")
        scene = LiveScene(maze, path, os.path.basename(output or "Maze"), explain, reporter)
        cleanup.enter_context(_showing(scene, no_open))
        try:
            with make.making(maze, reporter):
                if maze.endless:
                    reporter.note("This maze is endless: Ctrl-C closes it.")
                api.save(maze, path, force, reporter=scene)
        except (EllerError, OSError) as error:
            scene.end(error)  # the rows that did arrive can still be looked at
            reporter.note(f"The stream has stopped: {explain(error)}")
            run_until_ctrl_c("viewer", reporter)
            raise
        scene.end()
        reporter.note(f"{output or 'complete'}: {maze}")
        run_until_ctrl_c("viewer", reporter)


@click.command(params=[_OF_STREAM[name] for name in (*_RECIPE, *_LINK)])
@click.argument("maze", metavar="FILE|SIZE", required=False)
@click.option(
    "--port",
    is_flag=False,
    flag_value=_FIND_THE_PICO,
    metavar="[PORT]",
    help="Show the rows as a board sends them. A device, a pyserial URL, sim, or none for a Pico.",
)
@click.option("-o", "--output", metavar="FILE", help=f"Keep a board's maze in this {STORED} file.")
@options.reading
@click.option("--no-open", is_flag=True, help="Only print the address.")
@options.reporter
def view(
    reporter: Terminal,
    /,
    maze: str | None,
    port: str | None,
    baud: int,
    timeout: float,
    output: str | None,
    force: bool,
    reading: dict[str, Any],
    no_open: bool,
    **recipe: Any,
) -> None:
    """Explore a maze in the browser.

    It is a FILE, or a SIZE such as 40x20, whose parts are made as you look at them.
    """
    from ..viewer.scenes import FileScene, Scene  # on use, as it is slow to load

    if maze is None:
        if not (port and _size(port)):
            raise click.UsageError("give a file, or a size like 40x20")
        maze, port = port, _FIND_THE_PICO  # a bare --port has taken the size for its value
    if not (size := _size(maze)):
        if maze != "-" and not os.path.lexists(maze):
            raise EllerError(f"{maze} is neither a file nor a size like 40x20")
        _refuse_flags((*_RECIPE, "port", "output", *_LINK), f"needs a size like 40x20, not {maze}")
        open_maze = partial(api.open_maze, maze, reporter=reporter, **reading)
        if maze == "-":
            scene = Scene(open_maze(), "standard input", explain, reporter)
        else:
            scene = FileScene(maze, open_maze, os.path.basename(maze), explain, reporter)
    elif any(reading.values()):
        _refuse_flags(tuple(reading), "is for a file, not a size")
    elif port is None:
        _refuse_flags(("output", *_LINK), "is for a maze from a board: add --port")
        made = api.generate(*size, **recipe)
        make.announce(made, recipe["seed"], reporter)
        scene = Scene(made, "Maze", explain)
    else:
        _refuse_flags(("braid",), "cannot be shown live: stream it to a file, and view that")
        if output is not None:
            if not output.lower().endswith(STORED):
                raise EllerError(f"the viewer keeps a maze in an {STORED} file, not in {output}")
            require_free(output, force)
        port = port or None
        live = api.stream(*size, **recipe, port=port, baud=baud, timeout=timeout, reporter=reporter)
        make.announce(live, recipe["seed"], reporter)
        _show_live(live.plain, output, force, make.link_flags(port, baud), no_open, reporter)
        return
    with _showing(scene, no_open):
        run_until_ctrl_c("viewer", reporter)


COMMANDS = [view]
