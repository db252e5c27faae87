"""Reads what people type: sizes, options, and words as seeds."""

from binascii import crc32

from ..compat import Any, const

_LETTERS = const("abcdefghijklmnopqrstuvwxyz")


def seed_of(word: str) -> int:
    """Return the seed that a word stands for. Seeds rely on this, so it never changes."""
    letters = word.lower()
    is_ascii = len(word.encode()) == len(word)
    known = all(letter in _LETTERS + "0123456789-" for letter in letters)
    if not (word and is_ascii and known and letters[0] in _LETTERS):
        raise ValueError(
            "seed must be a whole number, or a word of ASCII letters, digits and hyphens "
            f"that begins with a letter, not '{word}'"
        )
    return int(crc32(letters.encode()))


def parse_size(words: list[str], example: str) -> tuple[int, int | None]:
    """Read the first word as WIDTHxHEIGHT. The height `inf` gives None."""
    size = words[0].split("x") if words else []
    if len(size) != 2:
        raise ValueError(f"give the size as WIDTHxHEIGHT, like {example}")
    width = parse_int("the width", size[0])
    return width, None if size[1] == "inf" else parse_int("the height", size[1])


def parse(
    words: list[str], chances: tuple[str, ...] = ("join", "drop")
) -> tuple[dict[str, Any], list[str]]:
    """Turn words like `seed=7` into keyword arguments for a Maze. Return the other words too.

    `chances` names the options that take a number from 0 to 1.
    """
    options: dict[str, Any] = {}
    others = []
    for word in words:
        name, _, value = word.partition("=")
        if name == "seed":
            options[name] = seed_of(value) if value[:1].isalpha() else parse_int(name, value)
        elif name in chances:
            try:
                options[name] = float(value)
            except ValueError:
                raise ValueError(f"{name} must be a number, not '{value}'") from None
        elif word in ("winding", "no-winding"):
            options["winding"] = word == "winding"
        else:
            others.append(word)
    return options, others


def parse_int(name: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"{name} must be a whole number, not '{text}'") from None
