"""Reads a maze that is drawn in characters, alone or in a log that holds several."""

from collections.abc import Iterator
from itertools import islice

from ...errors import Advice, EllerError, Unclear
from ..sheet import Piece, Sheet
from .blocks import Block, find_blocks
from .grid import read_block
from .lines import LINES_TO_RECOGNISE, Line, Lines
from .margins import Frame
from .shapes import FLOORS, MARKS, WORD, only

_FORMS = (
    "eller reads .eller files, pictures, grids of +--+, box drawing, underscores or '#', "
    "tables of 0 and 1, and JSON with no other text around it. For other tiles"
)
_MOST_LISTED = 8
_LINES_TO_FIND_A_WALL = 200


def read_drawing(lines: Lines, name: str, nth: int | None) -> Sheet:
    """Read the only maze that is drawn in `lines`, or else the `nth`, counted from 1."""
    head = lines.peek(LINES_TO_RECOGNISE)
    found, count = find_blocks(lines), 0
    for count, block in enumerate(found, 1):
        if nth is None:
            return _the_only_one(block, found, name)
        if count == nth:
            return read_block(block, name)
    if count:
        raise EllerError(f"{name} has no maze number {nth}: it holds {count}")
    if sum(text.count("\ufffd") for _, text in head) > len(head):
        raise EllerError(
            f"{name} is neither text in UTF-8 or UTF-16 nor a picture that eller reads"
        )
    raise Unclear(name, lines.number, f"no maze up to the end. {_FORMS}", Advice.NAME_THE_WALLS)


def read_tiles(lines: Lines, name: str, wall: str) -> Sheet:
    """Read every one of `lines` as a row of tiles, in which the character `wall` is a wall."""
    head = lines.peek(LINES_TO_RECOGNISE)
    if not any(wall in text for _, text in lines.peek(_LINES_TO_FIND_A_WALL)):
        raise EllerError(f"{name} has no tile with the value {wall!r}", Advice.NAME_THE_WALLS)
    lengths = {len(text) for _, text in head}
    frame = Frame(min(len(text) - len(text.lstrip(" ")) for _, text in head), max(lengths), wall)

    def rows() -> Iterator[Line]:
        for number, text in lines:
            is_drawn = wall in text or only(text, FLOORS + MARKS)
            # Only among lines of one length may any character at all be a tile.
            if lengths != {len(text)} and (not is_drawn or WORD.search(text.replace(wall, ""))):
                raise Unclear(name, number, "it is not a row of tiles as long as the others")
            yield number, text

    return read_block(Block("solid", wall, rows(), head[0][0], frame), name)


def _the_only_one(block: Block, later: Iterator[Block], name: str) -> Sheet:
    """Read `block`, but refuse the file if `later` has more, even where `block` has faults."""

    def require_no_more() -> None:
        blocks = [block, *islice(later, _MOST_LISTED - 1)]
        if len(blocks) > 1:
            count = len(blocks) + sum(1 for _ in later)
            listing = ", ".join(
                f"{nth} at line {one.first} ({one.frame.right - one.frame.left} characters wide)"
                for nth, one in enumerate(blocks, 1)
            )
            more = ", ..." if count > len(blocks) else ""
            raise EllerError(f"{name} holds {count} mazes: {listing}{more}", Advice.PICK_A_MAZE)

    def pieces(own: Sheet) -> Iterator[Piece]:
        try:
            yield from own.pieces
        except Unclear:
            require_no_more()
            raise
        require_no_more()

    try:
        sheet = read_block(block, name)
    except Unclear:
        require_no_more()
        raise
    return Sheet(sheet.form, pieces(sheet), sheet.names)
