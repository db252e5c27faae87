"""The lines of a text or a terminal log, without what terminals, loggers and editors add."""

import io
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from eller.core.rows import MAX_WIDTH

from ...errors import Unclear
from ...files import as_text

Line = tuple[int, str]  # its number, and its text

LINES_TO_RECOGNISE = 12  # the first lines of a file, which tell its format
LINES_TO_JUDGE = 9  # the first lines of a drawing, which tell its style

_LONGEST_LINE = 12 * MAX_WIDTH
_TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00\x07\x1a\ufeff]")
_CLOCK = r"\d\d?:\d\d:\d\d(?:[.,:]\d+)?"
_LEVEL = r"(?: +(?:- )?\[?(?:DEBUG|INFO|WARN(?:ING)?|ERROR)\]?(?::| -)?)?"
_TIME_STAMP = re.compile(
    rf"""(?: [\[(] [^\])]{{0,30}}? {_CLOCK} [^\])]{{0,12}} [\])] :?  # minicom, Tera Term, tio
      | \[ [ \d]{{0,12}} \d\.\d [ \d.]{{0,24}} \]  # seconds since the start
      | (?: [\d/.-]{{8,10}} [ T_] | [A-Z][a-z]{{2}} [ ]+ \d\d? [ ] )? {_CLOCK}
        (?: Z | [+-]\d\d:?\d\d | [ ][AP]M )? (?: [ ]?-?> | : )?  # the Arduino IDE, PlatformIO, ts
    ) {_LEVEL.replace(" ", "[ ]")} [ \t]?""",
    re.VERBOSE,
)
_STRING_IN_CODE = re.compile(
    r"""(?: [^"']* [=(\[{] )? \s* (?: [,+] \s* )?  # perhaps the start of a list, or a call
    (?! '[- ]*' )  # a bottom border may have these for corners
    (["']) (?P<text> [^"']{3,}? ) (?: \\n )? \1
    [\s,;+)\]}\\]* (?: \s (?: // | \# ) [ ] .* )?  # punctuation or a comment, but no more fields
    """,
    re.VERBOSE,
)
_LONGEST_IN_CODE = 500


def _unquoted(line: str) -> str:
    """Return the string on a line of a program, or else the line itself."""
    if len(line) > _LONGEST_IN_CODE or not ('"' in line or "'" in line):
        return line
    string = _STRING_IN_CODE.fullmatch(line.rstrip())
    return string["text"] if string else line


def text_lines(file: io.BufferedReader, name: str) -> Iterator[Line]:
    """Yield the lines of `file` that are not blank, with their numbers. Tabs are kept."""
    text = as_text(file)
    try:
        for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE:
                raise Unclear(name, number, "it is too long for a maze")
            if not line.rstrip("\n").isprintable():
                line = _TERMINAL_CODES.sub("", line).replace("\xa0", " ")
            if stamp := _TIME_STAMP.match(line):
                line = line[stamp.end() :]
            line = _unquoted(line.removeprefix("^C"))
            if line := line.rstrip().replace("[]", "##"):  # a doubled tile
                if line.startswith("[["):  # a list of lists, perhaps all on one line
                    yield from ((number, row) for row in line.split("],") if row)
                else:
                    yield number, line
    finally:
        if not file.closed:
            text.detach()  # or it would close standard input


class Lines:
    """Lines that can be looked at before they are taken."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._rest = iter(lines)
        self._ahead: deque[Line] = deque()
        self.number = 0  # of the last one taken

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> Line:
        line = self._ahead.popleft() if self._ahead else next(self._rest)
        self.number = line[0]
        return line

    def peek(self, count: int) -> list[Line]:
        self._ahead.extend(islice(self._rest, max(0, count - len(self._ahead))))
        return list(islice(self._ahead, count))

    def put_back(self, *lines: Line) -> None:
        self._ahead.extendleft(reversed(lines))
