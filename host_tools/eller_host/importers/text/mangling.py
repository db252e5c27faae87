"""Recognises what a narrow window or a web page does to a maze, so a refusal can name it."""

from .lines import LINES_TO_JUDGE, Line, Lines
from .shapes import only

_MOST_PIECES = 40  # into which a line is looked for as wrapped
_WIDEST_GAP = 6


def wrapped_at(top: Line, lines: Lines, letters: str) -> int | None:
    """Return the width of the window that has wrapped each line, or None if none has.

    The top border then goes on for several lines of `letters`. After it, only each last piece ends
    at the right border, so those are all of one length.
    """
    spaces = 0  # beyond those of the first piece
    for pieces in range(2, _MOST_PIECES):
        if len(ahead := lines.peek(pieces)) < pieces or not only(ahead[-2][1], letters):
            break
        (_, piece), (_, next_line) = ahead[-2:]
        spaces += piece.strip().count(" ") - top[1].strip().count(" ")
        if spaces > _WIDEST_GAP:
            break
        if only(next_line, top[1].replace(" ", "")) and " " not in next_line:
            continue  # that is no line of cells
        below = {number - top[0]: text for number, text in lines.peek(LINES_TO_JUDGE * pieces)}
        firsts = [len(below.get(n * pieces, "")) for n in range(1, LINES_TO_JUDGE)]
        lasts = [len(below.get(n * pieces - 1, "")) for n in range(2, LINES_TO_JUDGE + 1)]
        width, rest = max(len(top[1]), *firsts), lasts[0] or lasts[1]
        ends_alike = rest and lasts.count(rest) >= len(lasts) - 2 - lasts.count(0)
        top_alike = max(width - len(top[1]), abs(rest - len(piece))) <= _WIDEST_GAP
        if ends_alike and lasts.count(rest) > 1 and top_alike and lasts[0] <= rest:
            ragged = sum(0 < size < width for size in firsts) > 2
            if rest < min(len(top[1]), sorted(firsts)[-2]) or (rest == width and ragged):
                return width
    return None


def is_squeezed(top: str, lines: Lines) -> bool:
    """Return whether each run of spaces has become one space, as it does in a web page."""
    below = [text.strip() for _, text in lines.peek(LINES_TO_JUDGE)]
    short = sum(len(text) < len(top) and text.startswith("| |") for text in below)
    return "--" in top and short > 1 and not any("  " in text for text in below)
