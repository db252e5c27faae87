"""The screen's typed commands. Each function takes a Screen or a Still, its name and its words."""

from ..compat import Any
from ..core.words import parse, parse_int
from .mode_table import MODES


def _action(screen: Any, name: str, words: list[str]) -> None:
    """Do what the button of this name does."""
    _refuse(name, words)
    screen.act(name)


def _mode(screen: Any, name: str, words: list[str]) -> None:
    if len(words) == 1 and words[0] in MODES:
        screen.enter(words[0])
    else:
        _action(screen, name, words)


def _new(screen: Any, name: str, words: list[str]) -> None:
    options, unknown = parse(words)
    _refuse(name, unknown)
    screen.new(options)


def _level(screen: Any, name: str, words: list[str]) -> None:
    screen.enter("play", {"level": parse_int("the level", " ".join(words))})


def _set(screen: Any, name: str, words: list[str]) -> str:
    if words:
        screen.settings.command(words)
        screen.apply_settings()
    return str(screen.settings)


def _pattern(screen: Any, name: str, words: list[str]) -> None:
    _refuse(name, words)
    screen.enter("pattern")


def _refuse(name: str, words: list[str]) -> None:
    if words:
        raise ValueError(f"{name} does not take '{' '.join(words)}': type help")


# If the function returns nothing, the answer is a description of the screen.
COMMANDS = (
    ("mode", f"mode [{'|'.join(MODES)}]   switch the screen's mode", _mode),
    ("next", "next   in a puzzle: show its ends or its solution, or after that a new one", _action),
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
