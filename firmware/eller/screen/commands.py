"""The screen's typed commands. Each function takes the show, the command's name and its words."""

from ..core.words import parse, parse_int
from .mode_table import MODES
from .show import Show


def _action(show: Show, name: str, words: list[str]) -> None:
    """Do what the button of this name does."""
    _refuse(name, words)
    show.act(name)


def _mode(show: Show, name: str, words: list[str]) -> None:
    if len(words) == 1 and words[0] in MODES:
        show.enter(words[0])
    else:
        _action(show, name, words)


def _new(show: Show, name: str, words: list[str]) -> None:
    options, unknown = parse(words)
    _refuse(name, unknown)
    show.new(options)


def _level(show: Show, name: str, words: list[str]) -> None:
    show.enter("play", {"level": parse_int("the level", " ".join(words))})


def _set(show: Show, name: str, words: list[str]) -> str:
    if words:
        show.settings.command(words)
        show.apply_settings()
    return str(show.settings)


def _pattern(show: Show, name: str, words: list[str]) -> None:
    _refuse(name, words)
    show.enter("pattern")


def _refuse(name: str, words: list[str]) -> None:
    if words:
        raise ValueError(f"{name} does not take '{' '.join(words)}': type help")


# If the function returns nothing, the answer is a description of the screen.
COMMANDS = (
    ("mode", f"mode [{'|'.join(MODES)}]   switch the screen's mode", _mode),
    ("next", "next   in a puzzle: show the ends, then the solution, then a new one", _action),
    ("pause", "pause  stop the screen, or go on", _action),
    ("new", "new [seed=N] [no-winding]   a new maze on the screen", _new),
    ("up", "up, down, left, right, or the arrow keys   walk, in a game", _action),
    ("down", "", _action),
    ("left", "", _action),
    ("right", "", _action),
    ("hint", "hint   show the next few steps", _action),
    ("level", "level N   play that level", _level),
    ("set", "set [NAME VALUE|reset]   list the settings, or change one for good", _set),
    ("pattern", "pattern   a test card for the panel", _pattern),
)
