"""The lines of a text or a terminal log, without what terminals, loggers and editors add."""

import io
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

from eller.core.rows import MAX_WIDTH

from ...errors import Unclear
from ...files import as_text

Line = tuple[int, str]  # its number, and its text

LINES_TO_JUDGE = 9  # the first lines of a drawing, which tell its style
LINES_NEARBY = 5  # above a maze and below it, in which its walls might go on, or notes might be
OPEN_ROW = "░"  # the floor that stands for a line of spaces

_LINES_TO_RECOGNISE = 12  # the first lines of a file, which tell its format
_CHARACTERS_AT_ONCE = 1 << 16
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
_LINE_OF_WALLS = re.compile(r" *(?:(?=.*(?:--|──))[-+o.:·─-╿ ]+|(\S)(?=.*\1\1)(?:.\1)+)")


def _unquoted(line: str) -> str:
    """Return the string on a line of a program, or else the line itself."""
    if len(line) > _LONGEST_IN_CODE or not ('"' in line or "'" in line):
        return line
    string = _STRING_IN_CODE.fullmatch(line.rstrip())
    return string["text"] if string else line


def _numbered_lines(text: io.TextIOWrapper, name: str) -> Iterator[Line]:
    """Yield each line without its line break. Long runs of blank ones are passed over at once."""
    count = 0
    while some := text.read(_CHARACTERS_AT_ONCE) + text.readline(_LONGEST_LINE):
        if len(some) >= _LONGEST_LINE:
            raise Unclear(name, count + some.count("\n", 0, -1) + 1, "it is too long for a maze")
        if not some.isspace():
            yield from enumerate(some.removesuffix("\n").split("\n"), count + 1)
        count += some.count("\n")


def _is_open_row(blank: str, above: str, below: str) -> bool:
    """Return whether a blank line is a row with no walls.

    Its spaces show that, or else the lines of walls round it, if one has more doors than a border.
    """
    if len(blank) == len(above) > 2:
        return True
    has_doors = len(above) == len(below) and max(len(above.split()), len(below.split())) > 2
    return has_doors and all(map(_LINE_OF_WALLS.fullmatch, (above, below)))


def text_lines(file: io.BufferedReader, name: str) -> Iterator[Line]:
    """Yield the lines of `file` that are not blank, with their numbers. Tabs are kept."""
    text, above, blanks = as_text(file), "", list[str]()
    try:
        for number, line in _numbered_lines(text, name):
            if not line.isprintable():
                line = _TERMINAL_CODES.sub("", line).replace("\xa0", " ")
            if stamp := _TIME_STAMP.match(line):
                line = line[stamp.end() :]
            if not line.strip():
                blanks.append(line)
                continue
            line = _unquoted(line.removeprefix("^C")).replace("[]", "##")
            if blanks and _is_open_row(blanks[0], above, line.rstrip() if len(blanks) == 1 else ""):
                row = (OPEN_ROW * len(above.lstrip())).rjust(len(above))
                yield from ((blank, row) for blank in range(number - len(blanks), number))
            above, blanks = line.rstrip(), []
            if line.startswith("[["):  # a list of lists, perhaps all on one line
                yield from ((number, row) for row in line.split("],"))
            else:
                yield number, line
    finally:
        if not file.closed:
            text.detach()  # or it would close standard input


class Lines(Iterator[Line]):
    """Lines that can be looked at before they are taken. They lose any spaces at their ends."""

    def __init__(self, lines: Iterator[Line]) -> None:
        first = list(islice(lines, _LINES_TO_RECOGNISE + LINES_TO_JUDGE))
        self.lengths = {number: len(text) for number, text in first}  # with those spaces
        self._rest = ((n, text.rstrip()) for n, text in chain(first, lines) if text.strip())
        self._ahead: deque[Line] = deque()
        self.head = self.peek(_LINES_TO_RECOGNISE)

    def __next__(self) -> Line:
        return self._ahead.popleft() if self._ahead else next(self._rest)

    def peek(self, count: int) -> list[Line]:
        self._ahead.extend(islice(self._rest, max(0, count - len(self._ahead))))
        return list(islice(self._ahead, count))

    def put_back(self, *lines: Line) -> None:
        self._ahead.extendleft(reversed(lines))
