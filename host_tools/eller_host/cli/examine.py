"""The commands that take a maze: render, verify, solve and info."""

import json
import os
import sys
from collections.abc import Callable
from itertools import islice
from typing import Any

import click
import cloup

from .. import api
from ..analysis.solver import NO_CELLS
from ..delivery import Delivery
from ..drawing.options import Drawing
from ..errors import Advice, BadMaze, EllerError, NotPerfect
from ..progress import Terminal
from . import options
from .make import deliver
from .wording import explain

_CELLS_AT_ONCE = 4096
_FILE_HELP = (
    "FILE is an .eller file, or a maze as text, a picture or an array; - is standard input."
)


def _even_if_imperfect(work: Callable[[bool], None], imperfect: bool) -> None:
    """Do `work`. If the maze is not perfect, do it anyway and then report the fault."""
    try:
        work(imperfect)
    except NotPerfect as fault:
        if fault.advice is Advice.IMPERFECT:
            try:
                work(True)
            except EllerError as error:
                raise NotPerfect(f"{fault.problem}; {explain(error)}") from None
        raise


@cloup.command(epilog=_FILE_HELP)
@click.argument("file")
@options.output
@options.marks
@options.view
@options.look
@options.reading
@options.imperfect
@options.reporter
def render(
    reporter: Terminal,
    /,
    file: str,
    reading: dict[str, Any],
    output: str | None,
    force: bool,
    imperfect: bool,
    **drawing_options: Any,
) -> None:
    """Draw a maze, or convert it."""

    def draw(imperfect: bool) -> None:
        drawing = Drawing(imperfect=imperfect, **drawing_options)
        maze.check_whole(reporter)
        deliver(Delivery(maze, output, force, drawing), reporter)

    with api.open_maze(file, reporter=reporter, **reading) as maze:
        if output and file != "-" and os.path.exists(output) and os.path.samefile(file, output):
            raise EllerError(f"{output} is the input: write to another name")
        _even_if_imperfect(draw, imperfect)


@cloup.command(epilog=_FILE_HELP)
@click.argument("file")
@options.reading
@options.reporter
def verify(reporter: Terminal, /, file: str, reading: dict[str, Any]) -> None:
    """Prove that a maze is whole and perfect."""
    with api.open_maze(file, reporter=reporter, **reading) as maze:
        api.verify(maze, reporter=reporter)
    reporter.remove_bar()
    if maze.imported.gaps:
        print(f"perfect: {maze}, taking the gaps in its border as ways in and out")
    elif maze.imported.tile_map:
        print(f"perfect: {maze} tiles")
    else:
        print(f"perfect: {maze}")


@cloup.command(epilog=_FILE_HELP)
@click.argument("file")
@options.reading
@options.ends
@options.imperfect
@click.option("--path", is_flag=True, help="List the path's cells too.")
@options.as_json
@options.reporter
def solve(
    reporter: Terminal,
    /,
    file: str,
    reading: dict[str, Any],
    imperfect: bool,
    path: bool,
    as_json: bool,
    **ends: Any,
) -> None:
    """Find the shortest path between two cells.

    By default these are the ones that the maze marks, or else the top left and the bottom right.
    """

    def show(imperfect: bool) -> None:
        keep = None if path else NO_CELLS
        found = api.solve(maze, imperfect=imperfect, keep=keep, reporter=reporter, **ends)
        reporter.remove_bar()
        if as_json:
            _print_json(found, path)
            return
        line = "start {},{}, finish {},{}, length {}".format(
            *found.start, *found.finish, found.length
        )
        print(f"{line} tiles, steps {found.length - 1}" if maze.imported.tile_map else line)
        if path:
            _list_cells(found, "{},{}\n", "")

    with api.open_maze(file, reporter=reporter, **reading) as maze:
        _even_if_imperfect(show, imperfect)


def _print_json(found: api.Solution, path: bool) -> None:
    facts = json.dumps({"start": found.start, "finish": found.finish, "length": found.length})
    if path:
        print(facts.removesuffix("}"), end=', "path": [')
        _list_cells(found, "[{}, {}]", ", ")
    print("]}" if path else facts)


def _list_cells(solution: api.Solution, form: str, between: str) -> None:
    """Print the path a piece at a time, as it may have more cells than a list could hold."""
    cells, before = solution.cells(), ""
    while some := [form.format(*cell) for cell in islice(cells, _CELLS_AT_ONCE)]:
        sys.stdout.write(before + between.join(some))
        before = between


@cloup.command(epilog=_FILE_HELP)
@click.argument("file")
@options.reading
@options.as_json
@options.reporter
def info(reporter: Terminal, /, file: str, reading: dict[str, Any], as_json: bool) -> None:
    """Show a maze's size, settings and statistics."""
    with api.open_maze(file, reporter=reporter, **reading) as maze:
        facts = api.info(maze, reporter=reporter, explain=explain)
    reporter.remove_bar()
    if as_json:
        print(json.dumps(facts))
    else:
        cells = facts["width"] * facts["rows"] - maze.imported.solid_cells or 1
        print(f"size        {facts['width']}x{facts['height'] or 'inf'}")
        if maze.recipe:
            print("seed        {}\njoin        {:.3f}\ndrop        {:.3f}".format(*maze.recipe))
        print(f"state       {facts['state']}, {facts['rows']:,} good rows")
        print(f"dead ends   {facts['dead_ends']:,} ({facts['dead_ends'] / cells:.1%} of cells)")
        print(f"junctions   {facts['junctions']:,} ({facts['junctions'] / cells:.1%} of cells)")
        print(f"horizontal  {facts['horizontal_share']:.1%} of passages")
        print(f"loops       {facts['loops']:,}")
        if facts["regions"]:
            print(f"regions     {facts['regions']:,}")
        if facts["difficulty"] is not None:
            print(f"difficulty  {facts['difficulty']:,}")
    if facts["problem"]:
        raise BadMaze(facts["problem"])


COMMANDS = [render, verify, solve, info]
