"""The `eller` command."""

import os
import sys
from typing import Any

import click

from eller import __version__

from .. import progress
from ..connection import Fault
from ..errors import EllerError
from . import board, examine, make


class _Commands(click.Group):
    """Turns every expected failure into one line and an exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> None:
        try:
            with progress.shown():
                super().invoke(ctx)
                sys.stdout.flush()
        except (EllerError, OSError, KeyboardInterrupt, MemoryError, Fault) as error:
            if isinstance(error, BrokenPipeError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                return
            for line in (f"eller: {_explain(error)}", *getattr(error, "__notes__", ())):
                print(line, file=sys.stderr)
            ctx.exit(getattr(error, "status", EllerError.status))


def _explain(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    known: dict[Any, str] = {
        KeyboardInterrupt: "interrupted",
        MemoryError: "out of memory",
        Fault: "the connection to the board broke",
    }
    return known.get(type(error), str(error))


@click.group(
    cls=_Commands,
    commands=[*make.COMMANDS, *examine.COMMANDS, *board.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="eller")
def main() -> None:
    """Huge perfect mazes from a Raspberry Pi Pico, or from this PC.

    Try: eller generate 20x10 --solution

    Exit status: 0 fine; 1 not perfect, damaged or unfinished; 2 cannot be done as asked.
    """
