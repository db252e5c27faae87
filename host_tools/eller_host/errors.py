"""What goes wrong, with the exit status that the command gives for it."""

import os
import shlex
import subprocess
from enum import Enum
from typing import Any

# The packages that pip knows by another name than their module's.
_PIP_NAMES = {
    "PIL": "pillow",
    "bidi": "python-bidi",
    "littlefs": "littlefs-python",
    "serial": "pyserial",
}


class Advice(Enum):
    """What to do about an error.

    An argument is written in backquotes, as a program gives it. The command words it as a flag.
    """

    FORCE = "{problem}: add `force=True` to replace it"
    RESUME = "{problem}. Continue it with: {resume}"
    REPAIR = "{problem}. Make the rest again with: {repair}"
    ONE_CHOICE = "choose one of `ends`, `farthest`, and `start` with `finish`"
    CONFIRM = "{problem}. If that is right, add {arguments}"
    PICK_A_MAZE = "{problem}. Pick one with `nth=N`"
    NAME_THE_WALLS = "{problem}: give the value that is a wall with `walls=VALUE`"
    AS_PIXELS = "{problem}. To take each pixel for a tile, add `tiles=True`"
    LEAVE_OUT = "{problem}: leave {arguments} out"
    IMPERFECT = "{problem}. Add `imperfect=True` to accept such a maze"
    PIXELS = "`cell` and `wall` {problem}"
    OUTLINE_IS_SVG = "`outline` is for a cutter: give `path` a name that ends in .svg"
    GIVE_A_FONT = "{problem}: name a font that has them with `font=FILE`"
    OVERVIEW_IS_WHOLE = "an overview shows the whole maze, so it takes no `crop`"
    OVERVIEW_IS_PNG = "an overview is a picture: give `path` a name that ends in .png"
    SETS_ARE_PLAIN = "the sets are shown as text or as an .svg, with no marks, crop or style"
    NO_THIN_WALLS = "a tile map has no thin walls: draw it as text, pixels or an array"
    HEIGHT_OR_CROP = "{problem}: give a height or `crop`"
    DRAW_LESS = (
        "{problem}: draw a part with `crop=X,Y,WxH`, or the solution's course with `overview`"
    )
    SEARCH_PORTS = "{problem}: check the cable, or leave `port` out to search"
    CHOOSE_PORT = "{problem} with `port`"
    NAME_A_PORT = (
        "{problem}: plug one in with a data cable, name its port with `port`, "
        "or try without one using `port='sim'`"
    )
    CHECK_THE_LINK = (
        "{problem}: reset the board, check the wiring and `baud` of a UART, "
        "or run `eller install` if you have not"
    )
    GIVE_AN_IMAGE = "{problem} some other way, and give it with `micropython`"


class EllerError(Exception):
    """Something cannot be done as asked.

    `problem` says why, and `advice` says what to do about it. `path` is the file that the advice is
    about, and `arguments` are those that it names with their values.
    """

    status = 2

    def __init__(
        self, problem: object = "", advice: Advice | None = None, path: str = "", **arguments: Any
    ) -> None:
        calls = {"resume": "resume()", "repair": "resume(repair=True)"}
        calls["arguments"] = ", ".join(f"`{name}={value!r}`" for name, value in arguments.items())
        super().__init__(advice.value.format(problem=problem, **calls) if advice else problem)
        self.problem = problem
        self.advice = advice
        self.path = path
        self.arguments = arguments


class Question(EllerError):
    """A file can be read in more than one way. `arguments` would confirm the likeliest."""

    def __init__(self, problem: str, **arguments: Any) -> None:
        super().__init__(problem, Advice.CONFIRM, **arguments)


class Unclear(EllerError):
    """Somebody else's file cannot be read, because of the line, or other `unit`, of this number."""

    def __init__(
        self, name: str, number: int, problem: str, advice: Advice | None = None, unit: str = "line"
    ) -> None:
        super().__init__(f"{name}, {unit} {number}: {problem}", advice)


class BadMaze(EllerError):
    """The maze itself is at fault."""

    status = 1


class NotPerfect(BadMaze):
    """It has a loop, a region that is cut off, or an open border."""


class NoPath(NotPerfect):
    """Its start and its finish are not connected."""


class Damaged(BadMaze):
    """Its file fails a checksum."""


class Unfinished(BadMaze):
    """Its file stops before the last row."""


class SlowWarning(RuntimeWarning):
    """The work will be done, but much more slowly than usual."""


def missing_package(error: ImportError) -> str:
    """Return a message that names the package that `error` is about, as pip knows it."""
    module = (error.name or "").partition(".")[0]
    if not (module and isinstance(error, ModuleNotFoundError)):
        return f"an installed package cannot be loaded: {error}"
    return f"this needs the Python package {_PIP_NAMES.get(module, module)}, which is not installed"


def quoted(*words: object) -> str:
    """Return `words` for a message, quoted so that they can be pasted into a shell."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(map(str, words))


def command(*words: object) -> str:
    return quoted("eller", *words)
