"""What a person can type. The screen and the printer add their own rows to the table."""

import sys

from .. import __version__
from ..compat import TYPE_CHECKING, Command, const
from ..core import kernel
from ..core.rows import widest, widest_sliding
from .console import Console

if TYPE_CHECKING:
    from .loop import Server

_MAX_WORDS = const(16)
_MAZE_HELP = """maze WIDTHxHEIGHT [seed=N] [no-winding] [join=P] [drop=P] [braid=P]
       [blocks | digits] [ends] [solution]
       draw a maze; Esc stops it. Height inf is endless, until any key closes it"""


class Terminal:
    """The commands, as they are typed at one console."""

    def __init__(self, server: "Server", console: Console) -> None:
        self._server, self._console = server, console
        self._room = server.heap.size - server.heap.terminal_bytes
        self._commands: list[Command] = [
            ("maze", _MAZE_HELP, self._maze),
            ("info", "info   about this board", self._info),
            ("help", "help   this text", self._help),
            ("?", "", self._help),
        ]
        for part in server.parts:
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
        return any(part.takes_key(key) for part in self._server.parts)

    def _help(self, words: list[str]) -> str:
        return "\n".join([text for _, text, _ in self._commands if text])

    def _info(self, words: list[str]) -> str:
        self._console.say(f"eller {__version__} on {sys.version}")
        typed, streamed = widest(self._room), widest_sliding(self._server.heap.size)
        self._console.say(f"kernel: {kernel.NAME}")
        self._console.say(f"widest: {typed} columns here, or {streamed} with `eller stream`")
        return "\n".join([part.describe() for part in self._server.parts]) or "panel: none"

    def _maze(self, words: list[str]) -> str:
        from .typed_maze import TypedMaze

        return TypedMaze(self._server, self._console, self._room, words).draw()
