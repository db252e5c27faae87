"""The command that makes a book of puzzles."""

from typing import Any

import click

from ..paper import books
from ..progress import Terminal
from . import options

_SHAPE = options.Numbers("WIDTHxHEIGHT", "NxN", "10x10")


@click.command()
@click.option("-o", "--output", required=True, metavar="FILE", help="The PDF to write.")
@options.force
@click.option(
    "--count",
    type=int,
    default=books.COUNT,
    metavar="N",
    help=f"How many puzzles. Default: {books.COUNT}.",
)
@click.option(
    "--from",
    "smallest",
    type=_SHAPE,
    help="The size of the first puzzle. Default: {}x{}.".format(*books.SMALLEST),
)
@click.option(
    "--to",
    "largest",
    type=_SHAPE,
    help="The size of the last puzzle. Default: {}x{}.".format(*books.LARGEST),
)
@click.option("--title", default="Mazes", metavar="TEXT", help="The title on every page.")
@click.option("--font", metavar="FILE", help="The title's font: a .ttf, .otf or .ttc file.")
@options.seed
@click.option("--per-page", type=int, default=1, metavar="N", help="Puzzles to a page. Default: 1.")
@options.paper
@options.reporter
def book(reporter: Terminal, /, output: str, count: int, **book_options: Any) -> None:
    """Make a PDF of ever harder puzzles, with the answers at the back."""
    seed = books.book(output, count, reporter=reporter, **book_options)
    puzzles = "puzzle" if count == 1 else "puzzles"
    reporter.note(f"{output}: {count} {puzzles}, seed {seed}")
