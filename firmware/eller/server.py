"""The commands that a person can type, and the turn-taking between links."""

import sys

from . import __version__, kernel
from .compat import TYPE_CHECKING
from .console import Console
from .link import Abandoned
from .maze import DROP, JOIN, Maze
from .protocol import MAX_LINE, REQUEST
from .solver import solve
from .streamer import Streamer
from .text import STYLES, write_maze

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol, TypeVar

    from .console import Link

    _Number = TypeVar("_Number", int, float)

    class Screen(Protocol):
        HELP: str

        def command(self, words: list[str]) -> bool: ...
        def describe(self) -> str: ...
        def touched(self) -> bool: ...
        def streaming(self, maze: Maze) -> None: ...


_HELP = """maze WIDTHxHEIGHT [seed=N] [join=0..1] [drop=0..1] [blocks] [ends] [solution]
       draw a maze; Esc stops it. Height inf is endless, until any key closes it
info   about this board
help   this text"""


def _number(kind: "Callable[[str], _Number]", name: str, text: str) -> "_Number":
    try:
        return kind(text)
    except ValueError:
        raise ValueError(f"'{text}' will not do for {name}") from None


class Server:
    def __init__(self, links: "list[Link]", screen: "Screen | None" = None) -> None:
        self._consoles = [Console(link) for link in links]
        self._streamer = Streamer()
        self._screen = screen

    def start(self, memory: memoryview) -> None:
        """Take the one buffer that every maze is made in, and greet."""
        self._streamer.memory = memory
        for console in self._consoles:
            try:
                console.say(f"eller {__version__}: type help")
                console.prompt()
            except Abandoned:
                pass

    def serve(self) -> bool:
        """Answer one waiting line from each link, and return whether there was any."""
        served = False
        for console in self._consoles:
            try:
                line = console.read_line()
                if line is not None:
                    served = True
                    self._answer(console, line)
            except Abandoned:
                pass
        return served

    def _answer(self, console: Console, line: bytes) -> None:
        try:
            if len(line) > MAX_LINE:
                raise ValueError("the line is too long")
            if line and line[0] == REQUEST:
                if self._streamer.answer(console.link, line):
                    self._report(self._streamer.maze)
                return
            words = line.decode().lower().split()
            if words:
                self._command(console, words)
        except (ValueError, MemoryError) as error:
            console.say(f"error: {error}")
        console.prompt()

    def _report(self, maze: Maze | None) -> None:
        if self._screen and maze:
            self._screen.streaming(maze)

    def _wanted_elsewhere(self, busy: Console) -> bool:
        """USB does not say when a terminal has gone, so others may stop its maze."""
        for console in self._consoles:
            if console is not busy and console.watch(True)[1]:
                return True
        return self._screen is not None and self._screen.touched()

    def _command(self, console: Console, words: list[str]) -> None:
        screen = self._screen
        if words[0] == "maze":
            self._maze(console, words[1:])
        elif words[0] in ("help", "?"):
            console.say(_HELP + (screen.HELP if screen else ""))
        elif words[0] == "info":
            console.say(f"eller {__version__} on {sys.version}")
            console.say(f"kernel: {kernel.NAME}\nwidest: {self._streamer.widest}")
            console.say(screen.describe() if screen else "panel: none")
        elif screen and screen.command(words):
            console.say(screen.describe())
        else:
            raise ValueError(f"unknown command '{words[0]}': type help")

    def _maze(self, console: Console, words: list[str]) -> None:
        size = words[0].split("x") if words else []
        if len(size) != 2:
            raise ValueError("give the size as WIDTHxHEIGHT, like maze 40x20")
        seed, join, drop, style = None, JOIN, DROP, "lines"
        for word in words[1:]:
            name, _, value = word.partition("=")
            if name == "seed":
                seed = _number(int, name, value)
            elif name == "join":
                join = _number(float, name, value)
            elif name == "drop":
                drop = _number(float, name, value)
            elif word in STYLES or (name == "style" and value in STYLES):
                style = value or word
            elif word not in ("ends", "solution"):
                raise ValueError(f"unknown option '{word}': type help")
        width = _number(int, "the width", size[0])
        height = None if size[1] == "inf" else _number(int, "the height", size[1])

        self._streamer.maze = None  # its memory is about to be reused
        memory = self._streamer.memory
        maze = Maze(width, height, seed, join, drop, memory=memory)
        path = solve(maze, memory[2 * maze.row_bytes :]) if "solution" in words else None

        def write(text: memoryview) -> None:
            console.link.write(text)
            self._report(maze)
            pressed, stop = console.watch(maze.height is not None)
            if stop or self._wanted_elsewhere(console):
                console.say("\nstopped")
                console.prompt()
                raise Abandoned
            if pressed and maze.height is None:
                maze.finish()

        write_maze(maze, self._streamer.buffer, write, style, "ends" in words, path, b"\r\n")
        console.say(f"maze {maze}")
