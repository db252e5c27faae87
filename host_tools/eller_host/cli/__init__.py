"""The `eller` command."""

import os
import sys

import click

from eller import __version__

from .. import progress
from ..errors import EllerError
from ..link.connection import Fault
from . import board, examine, make, options, view
from .terminal import Terminated, closed_streams_replaced, ending_cleanly, warnings_noted
from .wording import explain

_EXPECTED = (EllerError, OSError, KeyboardInterrupt, MemoryError, ImportError, Fault)


class _Commands(click.Group):
    """Turns every expected failure into one line and an exit status."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> None:
        with closed_streams_replaced():
            try:
                with ending_cleanly(), progress.shown() as ctx.obj, warnings_noted(ctx.obj):
                    super().invoke(ctx)
                    sys.stdout.flush()
            except BrokenPipeError:
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            except click.UsageError as error:  # click prints it, with what was typed
                message = progress.printable(error.format_message())
                raise click.UsageError(message, error.ctx) from None
            except _EXPECTED as error:
                try:
                    for line in (f"eller: {explain(error)}", *getattr(error, "__notes__", ())):
                        progress.note(line)
                finally:  # after a hang-up there may be nowhere to say it
                    if isinstance(error, Terminated):
                        error.die()
                ctx.exit(getattr(error, "status", EllerError.status))


@click.group(
    cls=_Commands,
    commands=[*make.COMMANDS, *examine.COMMANDS, *view.COMMANDS, *board.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="eller")
@click.option("--trace", is_flag=True, help="Print requests and frames, for a bug report.")
@options.reporter
def main(reporter: progress.Terminal, trace: bool) -> None:
    """Huge perfect mazes from a Raspberry Pi Pico, or from this PC.

    Try: eller generate 20x10 --solution

    Exit status: 0 fine; 1 not perfect, damaged or unfinished; 2 cannot be done as asked.
    """
    reporter.shows_trace = trace
