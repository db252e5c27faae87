"""What a person can type. The screen and the printer add their own rows to the table."""

import sys

from . import __version__, kernel, recipe
from .compat import TYPE_CHECKING, const
from .console import Console
from .heap import Heap
from .link import Abandoned
from .maze import MAX_WIDTH, Maze, row_bytes, widest

if TYPE_CHECKING:
    from typing import Protocol

    from .device.part import Command, Part

    class Board(Protocol):
        consoles: list[Console]
        parts: list[Part]
        heap: Heap
        buffer: memoryview


_MAX_WORDS = const(16)
_SOLVER_BYTES = const(8192)  # for its code
_MAZE_HELP = """maze WIDTHxHEIGHT [seed=N] [winding] [join=P] [drop=P] [blocks] [ends] [solution]
       draw a maze; Esc stops it. Height inf is endless, until any key closes it"""


class Terminal:
    """The commands, as they are typed at one console."""

    def __init__(self, board: "Board", console: Console) -> None:
        self._board, self._console = board, console
        self._room = board.heap.size - board.heap.terminal_bytes
        self._commands: list[Command] = [
            ("maze", _MAZE_HELP, self._maze),
            ("info", "info   about this board", self._info),
            ("help", "help   this text", self._help),
            ("?", "", self._help),
        ]
        for part in board.parts:
            self._commands += part.commands()

    def run(self, line: bytes) -> None:
        words = line.decode().lower().split(None, _MAX_WORDS)
        if len(words) > _MAX_WORDS:
            raise ValueError("too many words")
        for name, _, action in self._commands:
            if name == words[0]:
                return self._console.answer(action(words[1:]))
        raise ValueError(f"unknown command '{words[0]}': type help")

    def offer_key(self, key: int) -> bool:
        """Offer the parts a key that begins no command, and return whether one has used it."""
        letter = bytes((key,)).lower()
        if any(name.encode().startswith(letter) for name, _, _ in self._commands):
            return False
        return any(part.takes_key(key) for part in self._board.parts)

    def _help(self, words: list[str]) -> str:
        return "\n".join([text for _, text, _ in self._commands if text])

    def _info(self, words: list[str]) -> str:
        self._console.say(f"eller {__version__} on {sys.version}")
        self._console.say(f"kernel: {kernel.NAME}\nwidest: {widest(self._room)}")
        return "\n".join([part.describe() for part in self._board.parts]) or "panel: none"

    def _maze(self, words: list[str]) -> str:
        from .text import STYLES, write_maze  # Until it is needed, its room is left for the games.

        width, height = recipe.parse_size(words, "maze 40x20")
        options, flags = recipe.parse(words[1:])
        style = "lines"
        for flag in flags:
            name, _, value = flag.partition("=")
            if flag in STYLES or (name == "style" and value in STYLES):
                style = value or flag
            elif flag not in ("ends", "solution"):
                raise ValueError(f"unknown option '{flag}': type help")

        # Everything is checked before memory is taken, because that may restart the board.
        Maze(1, height, **options)
        if width > widest(self._room):
            raise ValueError(f"too wide: the widest that fits is {widest(self._room)}")
        size = row_bytes(recipe.whole("width", width, 1, MAX_WIDTH))
        solver_size = 0
        if "solution" in flags:
            from .progress import Progress
            from .solver import memory_needed, solved_rows

            solver_size = memory_needed(size, height, self._room - _SOLVER_BYTES - 2 * size)

        memory = self._board.heap.take(2 * size + solver_size)
        maze = Maze(width, height, memory=memory, **options)
        solved = None
        if solver_size:
            progress = Progress(self._console.say, lambda: self._poll_during_output(maze))
            solved = solved_rows(maze, None, None, memory[2 * size :], progress)

        def write(text: memoryview) -> None:
            self._console.link.write(text)
            self._poll_during_output(maze)

        write_maze(maze, self._board.buffer, write, style, "ends" in flags, solved, b"\r\n")
        return f"maze {maze}"

    def _poll_during_output(self, maze: Maze) -> None:
        """Show the maze's progress, and close or stop it if somebody asks."""
        for part in self._board.parts:
            part.show_progress(maze)
        endless = maze.height is None
        pressed, stop = self._console.watch(not endless)
        if stop or self._stopped_from_elsewhere():
            self._console.say("\nstopped")
            self._console.prompt()
            raise Abandoned
        if pressed and endless:
            maze.finish()

    def _stopped_from_elsewhere(self) -> bool:
        """USB does not say when a terminal has gone, so the other link or a button may stop it."""
        for console in self._board.consoles:
            if console is not self._console and console.watch(True)[1]:
                return True
        return any(part.button_pressed() for part in self._board.parts)
