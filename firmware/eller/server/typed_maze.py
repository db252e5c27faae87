"""The terminal's `maze` command. It is loaded on first use, so its room is left for the games."""

from ..compat import TYPE_CHECKING, const
from ..core.recipe import whole
from ..core.rows import MAX_WIDTH, row_bytes, widest
from ..core.words import parse, parse_size
from ..draw.text import STYLES, write_maze
from ..maze import Maze
from .console import Console
from .link import Abandoned

if TYPE_CHECKING:
    from .loop import Server

_OPTION_BYTES = const(8192)  # for the code of the solver, or of digits and braids
_TEXT_BYTES = const(2048)  # that are sent at a time. Beside the widest maze, `room` leaves these.
_NARROW_TEXT_BYTES = const(4096)  # This is quicker, where there is memory and the link is fast.
_MAZE_ROWS = const(2)  # of memory: the sets, and the row that is being made


class TypedMaze:
    """One maze for `console`. `room` is the most memory that it can have, in bytes."""

    def __init__(self, server: "Server", console: Console, room: int, words: list[str]) -> None:
        self._server, self._console = server, console
        width, height = parse_size(words, "maze 40x20")
        options, flags = parse(words[1:], ("join", "drop", "braid"))
        self._style = _style_among(flags)
        self._ends, self._solution = "ends" in flags, "solution" in flags

        # Everything is checked before memory is taken, because that may restart the board.
        options["braid"] = Maze(1, height, **options).braid  # which is rounded, perhaps to 0
        maze_size, extra_size = self._sizes(width, height, options["braid"] > 0, room)
        end, text_size = maze_size + extra_size, _TEXT_BYTES
        if end < room // 2 and console.link.window >= _NARROW_TEXT_BYTES:
            text_size = _NARROW_TEXT_BYTES
        memory = server.heap.take(end + text_size)
        self._maze = Maze(width, height, memory=memory[:maze_size], **options)
        self._extra, self._text = memory[maze_size:end], memory[end:]

    def draw(self) -> str:
        """Send the maze, and return the line that says how to make it again."""
        maze, buffer, solved = self._maze, self._text, None
        if self._solution:
            from ..solver import solved_rows
            from .progress import Progress

            progress = Progress(self._console.say, self._poll_during_output)
            solved = solved_rows(maze, memory=self._extra, attend=progress, reuse=True)
        if self._style == "digits":
            from ..draw.digits import write_digits

            write_digits(maze, buffer, self._write, self._extra, self._ends)
        else:
            write_maze(maze, buffer, self._write, self._style, self._ends, solved)
        return f"maze {maze}"

    def _sizes(self, width: int, height: int | None, braided: bool, room: int) -> tuple[int, int]:
        """Return the bytes for the maze, and those for the solver or the digits' row above."""
        in_digits = self._style == "digits"
        if self._solution and in_digits:
            raise ValueError("digits hold only walls, so they cannot show a solution")
        if self._solution and braided:
            raise ValueError("the board cannot solve a braid, which has loops: the PC tool can")
        rows, spare = _MAZE_ROWS, 0
        if braided:
            from ..braid import WORK_ROWS, bytes_needed

            rows, spare = rows + WORK_ROWS, bytes_needed(0)
        if braided or in_digits:
            room -= _OPTION_BYTES
        most = widest(room * _MAZE_ROWS // (rows + in_digits))
        if width > most:
            raise ValueError(f"too wide: the widest that fits is {most}")
        size = row_bytes(whole("width", width, 1, MAX_WIDTH))
        if self._solution:
            from ..solver import memory_needed

            return rows * size, memory_needed(size, height, room - _OPTION_BYTES - rows * size)
        return rows * size + spare, size * in_digits

    def _write(self, text: memoryview) -> None:
        self._console.link.write(text)
        self._poll_during_output()

    def _poll_during_output(self) -> None:
        """Show the maze's progress, and close or stop it if somebody asks.

        USB does not say when a terminal has gone, so the other link or a button may do that too.
        """
        maze, endless = self._maze, self._maze.height is None
        for part in self._server.parts:
            part.show_progress(maze)
        for console in self._server.consoles:
            pressed, stop = console.watch(not endless or console is not self._console)
            if stop:
                self._stop()
            if pressed and endless:
                maze.finish()
        if any(part.button_pressed() for part in self._server.parts):
            self._stop()

    def _stop(self) -> None:
        # Half a line of digits must not look like a row.
        self._console.say("stopped" if self._style == "digits" else "\nstopped")
        self._console.prompt()
        raise Abandoned


def _style_among(flags: list[str]) -> str:
    style = "lines"
    for flag in flags:
        name = flag[len("style=") :] if flag.startswith("style=") else flag
        if name in STYLES or name == "digits":
            style = name
        elif flag not in ("ends", "solution"):
            raise ValueError(f"unknown option '{flag}': type help")
    return style
