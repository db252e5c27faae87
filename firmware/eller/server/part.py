"""What the server and the terminal expect of a screen or a printer."""

from ..compat import Command, Sending, const

DIRECTIONS = ("up", "right", "down", "left")  # in the order of grid.STEPS
POLL_MS = const(8)  # the longest rest between two looks at the buttons


class Part:
    last_error: type | None = None  # of those that its `tick` has raised

    def describe(self) -> str:
        """Return its lines for `info`."""
        raise NotImplementedError

    def tick(self) -> int:
        """Do what is due, and return how many milliseconds may pass until the next call."""
        raise NotImplementedError

    def commands(self) -> list[Command]:
        """Return its rows for the terminal's table."""
        return []

    def arrow(self, direction: int) -> None:
        """An arrow key was typed. `direction` is an index into DIRECTIONS."""

    def takes_key(self, key: int) -> bool:
        """A key that begins no command was typed. Return whether this part has used it."""
        return False

    def button_pressed(self) -> bool:
        """Return whether somebody wants the maze at the terminal to stop."""
        return False

    def show_progress(self, maze: Sending) -> None:
        """This maze is on its way over serial."""

    def shut_down(self, restarting: bool) -> None:
        """Lose nothing: the board is about to restart for a wide maze, or to enter the REPL."""
