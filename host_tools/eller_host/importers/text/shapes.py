"""The characters that draw mazes, and which part of one a single line could be."""

import re
import unicodedata
from itertools import takewhile

_NAMES = {chr(code): unicodedata.name(chr(code)).split() for code in range(0x2500, 0x2580)}
BOX = {letter: name for letter, name in _NAMES.items() if "DIAGONAL" not in name}
BOXES = "".join(BOX) + " "
_TURNS = {"AND", "ARC"}
LEVELS = "-=" + "".join(c for c, n in BOX.items() if "HORIZONTAL" in n and not _TURNS & set(n))
UPRIGHTS = "|" + "".join(c for c, n in BOX.items() if "VERTICAL" in n and not _TURNS & set(n))
JOINTS = "·" + "".join(c for c in BOX if c not in LEVELS + UPRIGHTS)
STROKES = LEVELS + UPRIGHTS + JOINTS
_THIN = "".join(c for c, n in BOX.items() if not {"HEAVY", "DOUBLE", "DASH", "ARC"} & set(n))
PLAIN_POSTS = "+o.:*#O',"
FLOORS = " ._-□⬜░·\u3000"  # beside solid walls
WORD = re.compile(r"([a-z])(?!\1)[a-z]|([A-DF-RT-Z])(?!\2)[A-DF-RT-Z]")
MARKS = "SEFGABsefgab*^v<>"
_LONE_UPRIGHT = re.compile(rf"(?<!\S)[{UPRIGHTS}](?!\S)")
_LEVEL_WALL = re.compile(rf"[{LEVELS}][{LEVELS}{JOINTS}+]")  # one dash alone may be a trail
_MOST_LETTERS = 4  # in a line of tiles that are letters: wall, floor and two marks
_LONG_LINE = 200  # characters, beyond which a line is not searched for words


def only(text: str, letters: str) -> bool:
    if text.isascii() and len(text) > _LONG_LINE:  # many times as fast
        return not text.encode().translate(None, letters.encode("ascii", "ignore"))
    return not text.strip(letters)


def path_strokes(top: str) -> str:
    """Return the strokes that draw a solution: inside a thin border, all the bolder ones."""
    return "".join(BOX.keys() - set(_THIN)) if only(top, _THIN + " ") else ""


def is_rule(text: str) -> bool:
    """Return whether `text` could be a line of ruled walls, with posts or with none."""
    posts = text[0] if text[0] in PLAIN_POSTS else ""
    if not only(text, LEVELS + JOINTS + posts + "+. " + MARKS) or WORD.search(text, 0, _LONG_LINE):
        return False
    has_posts = text[0] in JOINTS + "+o.:" and text[-1] in JOINTS + text[0]
    return any(level in text for level in LEVELS) or (has_posts and bool(text.strip(text[0])))


def is_solid(text: str, wall: str) -> bool:
    """Return whether `text` could be the top or the bottom of a maze with this `wall`."""
    rest, is_framed = text.replace(wall, ""), text[:1] == text[-1:] == wall
    are_marks = only(rest, FLOORS + MARKS + "+") and not WORD.search(rest, 0, _LONG_LINE)
    is_closed = is_framed and len(rest) <= 2 < len(text) / 2  # in which any marks may stand
    return is_closed or (len(text) > 2 and are_marks and (is_framed or 2 * len(rest) < len(text)))


def is_underscored(text: str) -> bool:
    return "_" in text and only(text, "_., " + MARKS)


def solid_wall(text: str) -> str:
    """Return the walls' character if `text` could be the top of a solid maze, or else ""."""
    wall = "#" if "#" in text else "█" if "█" in text else text[0]
    usable = not (wall.isdigit() or wall in FLOORS + STROKES + "SE")
    return wall if usable and is_solid(text, wall) else ""


def is_any_rule(text: str) -> bool:
    """Like `is_rule`, but a border may have an upright in a gap, or for a corner beside one."""
    if is_rule(text):
        return True
    text = _LONE_UPRIGHT.sub(" ", text[:_LONG_LINE]).strip()
    return bool(_LEVEL_WALL.search(text)) and is_rule(text)


def has_upright(text: str, uprights: str = UPRIGHTS) -> bool:
    """Return whether `text` has an upright wall at either end, or among no words."""
    is_at_an_end = text[0] in UPRIGHTS or text[-1] in UPRIGHTS
    return is_at_an_end or (any(one in text for one in uprights) and not WORD.search(text))


def is_bottom_of_a_box(text: str) -> bool:
    return text.lstrip()[0] in "└┗╚╰" and text[-1] in "┘┛╝╯"


def is_tiles(text: str, wall: str, top: str) -> bool:
    """Return whether `text` is surely another line of the solid maze with this `top`."""
    if len(text) != len(top):
        return wall in text and only(text, wall + FLOORS + "+*SE")
    framed = text[-1] == wall == text.lstrip()[0]
    return framed or ((wall in text or "." in top) and only(text, wall + FLOORS + "+" + MARKS))


def may_be_tiles(text: str, wall: str) -> bool:
    if wall.isalpha() and text[-1] == wall and len(set(text)) <= _MOST_LETTERS:
        return True
    return (wall in text or only(text, FLOORS + MARKS)) and not WORD.search(text)


def begins_solid(top: str, below: list[str], wall: str) -> bool:
    """Return whether `top` begins a solid maze, and not a rule or a banner."""
    are_tiles = len(below) > 1 and all(may_be_tiles(line, wall) for line in below)
    if not are_tiles or wall not in "".join(below):
        return False
    another_rule = is_solid(below[0].strip(), wall) and wall * 3 in below[0]
    return len(below[0]) == len(top) or not (another_rule or len(below[0]) > len(top))


def begins_open_map(texts: list[str]) -> bool:
    """Return whether `texts` begin with tiles of "#" and ".", with no border round them."""
    alike = takewhile(lambda text: len(text) == len(texts[0]), texts)
    rows = list(takewhile(lambda text: only(text.strip(), "#." + MARKS), alike))
    return len(rows) > 2 and "." in rows[0] and any("#" in row for row in rows)
