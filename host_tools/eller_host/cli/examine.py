"""The commands that take a maze: render, verify, solve and info."""

import json
import os
from typing import Any

import click

import eller_host

from ..errors import BadMaze, EllerError
from ..source import Cell
from ..textmaze import TextMaze
from . import options

_FILE_HELP = "FILE is an .eller file or a maze in text; - is standard input."


@click.command(epilog=_FILE_HELP)
@click.argument("file")
@options.drawing
def render(file: str, output: str | None, force: bool, **drawing: Any) -> None:
    """Draw a maze, or convert it."""
    with eller_host.open_maze(file) as maze:
        if output and file != "-" and os.path.exists(output) and os.path.samefile(file, output):
            raise EllerError(f"{output} is the input: write to another name")
        eller_host.render(maze, output, force, **drawing)


@click.command(epilog=_FILE_HELP)
@click.argument("file")
def verify(file: str) -> None:
    """Prove that a maze is whole and perfect."""
    with eller_host.open_maze(file) as maze:
        eller_host.verify(maze)
        gaps = isinstance(maze, TextMaze) and maze.has_gaps
        print(f"perfect: {maze}{', taking the gaps in its border as ways in and out' * gaps}")


@click.command(epilog=_FILE_HELP)
@click.argument("file")
@options.ends
@click.option("--path", is_flag=True, help="List the path's cells too.")
@options.as_json
def solve(
    file: str,
    ends: bool,
    farthest: bool,
    start: Cell | None,
    finish: Cell | None,
    path: bool,
    as_json: bool,
) -> None:
    """Find the path between two cells.

    By default these are the ones that a text marks, or else the top left and the bottom right.
    """
    with eller_host.open_maze(file) as maze:
        found = eller_host.solve(maze, start, finish, farthest, ends)
    if as_json:
        facts = {"start": found.start, "finish": found.finish, "length": found.length}
        print(json.dumps(facts | ({"path": list(found.cells())} if path else {})))
        return
    print("start {},{}, finish {},{}, length {}".format(*found.start, *found.finish, found.length))
    for x, y in found.cells() if path else ():
        print(f"{x},{y}")


@click.command(epilog=_FILE_HELP)
@click.argument("file")
@options.as_json
def info(file: str, as_json: bool) -> None:
    """Show a maze's size, settings and statistics."""
    with eller_host.open_maze(file) as maze:
        facts = eller_host.info(maze)
    if as_json:
        print(json.dumps(facts))
    else:
        cells = facts["width"] * facts["rows"] or 1
        print(f"size        {facts['width']}x{facts['height'] or 'inf'}")
        if maze.recipe:
            print("seed        {}\njoin        {:.3f}\ndrop        {:.3f}".format(*maze.recipe))
        print(f"state       {facts['state']}, {facts['rows']:,} good rows")
        print(f"dead ends   {facts['dead_ends']:,} ({facts['dead_ends'] / cells:.1%} of cells)")
        print(f"junctions   {facts['junctions']:,} ({facts['junctions'] / cells:.1%} of cells)")
        print(f"horizontal  {facts['horizontal_share']:.1%} of passages")
    if facts["problem"]:
        raise BadMaze(facts["problem"])


COMMANDS = [render, verify, solve, info]
