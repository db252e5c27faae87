"""Reads text with the reader that its first lines call for, or else as a drawing in characters."""

import io
from collections.abc import Iterator

from ..errors import Advice, EllerError, Question, Unclear
from . import digits, micromouse, movingai, records, tables
from .readers import Request
from .sheet import Codes, Sheet
from .text.blocks import Block, find_blocks
from .text.grid import Drawing
from .text.lines import Line, Lines, text_lines
from .text.margins import Frame
from .text.shapes import FLOORS, MARKS, WORD, only

# How each format is known by its first lines, its reader, and the options that it heeds.
_FORMATS = (
    (movingai.map_header, movingai.read_map, ()),
    (digits.has_digits, digits.read_digits, ("nth",)),
    (records.has_header_of_sides, records.read_cell_table, ("walls",)),
    (micromouse.is_num, micromouse.read_num, ("walls",)),
    (tables.looks_like_a_table, tables.read_table, ("walls",)),
)
_FORMS = (
    "eller reads .eller files, pictures, grids of +--+, box drawing, underscores or '#', "
    "tables of 0 and 1, and JSON with no other text around it. For other tiles"
)
_MOST_LISTED = 8
_LINES_TO_FIND_A_WALL = 200


def read_text(file: io.BufferedReader, request: Request) -> Sheet:
    return read_lines(Lines(text_lines(file, request.name)), request)


def read_lines(lines: Lines, request: Request) -> Sheet:
    if not lines.head:
        raise EllerError(f"{request.name} is empty")
    for is_its_format, read, options in _FORMATS:
        if is_its_format(lines):
            request.require_only(*options)
            return read(lines, request)
    sheet = Sheet("", ())  # it is filled in as its pieces are taken
    if (walls := request.walls) is None:
        sheet.pieces = _drawing(lines, request, sheet)
        return sheet
    request.require_only("walls")
    has_fields = all(tables.separator_of(text) not in " |" + walls for _, text in lines.head[-2:])
    if has_fields or len(walls) > 1:
        return tables.read_table(lines, request)
    block = _all_as_tiles(lines, request.name, walls)
    sheet.pieces = Drawing(block, request.name, lines.lengths).read_into(sheet)
    return sheet


def _drawing(lines: Lines, request: Request, sheet: Sheet) -> Iterator[Codes]:
    """Read the only maze that is drawn in `lines`, or else the one that is asked for."""
    places, fault = list[str](), None
    for nth, block in enumerate(find_blocks(lines), 1):
        width = block.frame.right - block.frame.left
        places.append(f"{nth} at line {block.first} ({width} characters wide)")
        try:
            if nth == (request.nth or 1):
                yield from Drawing(block, request.name, lines.lengths).read_into(sheet)
        except Unclear as error:
            fault = error  # that there are several mazes is the better thing to say
        if nth == request.nth:
            break
    if not places:
        raise _no_maze(lines, request.name)
    more = ", ..." if places[_MOST_LISTED:] else ""
    request.pick(places, f": {', '.join(places[:_MOST_LISTED])}{more}")
    if fault:
        raise fault


def _no_maze(lines: Lines, name: str) -> EllerError:
    head = "".join(text for _, text in lines.head)
    if head.count("\ufffd") > len(lines.head):
        return EllerError(f"{name} is neither text in UTF-8 or UTF-16 nor a known picture")
    if "#" in head and only(head, "#" + FLOORS + MARKS):
        return Question(f"{name} has no border, but looks like tiles with '#' for walls", walls="#")
    return Unclear(name, lines.head[0][0], f"no maze from here on. {_FORMS}", Advice.NAME_THE_WALLS)


def _all_as_tiles(lines: Lines, name: str, wall: str) -> Block:
    """Take every one of `lines` for a row of tiles, in which the character `wall` is a wall."""
    head = lines.head
    if not any(wall in text for _, text in lines.peek(_LINES_TO_FIND_A_WALL)):
        raise EllerError(f"{name} has no tile with the value {wall!r}", Advice.NAME_THE_WALLS)
    lengths = {len(text) for _, text in head}
    frame = Frame(min(len(text) - len(text.lstrip(" ")) for _, text in head), max(lengths), wall)
    is_double_spaced = len(head) > 2 and all(number % 2 == head[0][0] % 2 for number, _ in head)

    def rows() -> Iterator[Line]:
        above = None
        for number, text in lines:
            is_drawn = wall in text or only(text, FLOORS + MARKS)
            # Only among lines of one length may any character at all be a tile.
            if lengths != {len(text)} and (not is_drawn or WORD.search(text.replace(wall, ""))):
                raise Unclear(name, number, "it is not a row of tiles as long as the others")
            if above and not is_double_spaced:
                yield from ((blank, "") for blank in range(above + 1, number))
            yield (above := number), text

    return Block("solid", wall, rows(), head[0][0], frame)
