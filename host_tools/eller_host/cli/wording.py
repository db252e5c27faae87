"""Errors as the command line words them: the only place where they speak of flags."""

import re

from ..errors import EllerError, command, missing_package, quoted
from ..link.connection import Fault

_ARGUMENT = re.compile(r"`(?P<name>\w+)(=True|='?(?P<value>[^`']+)'?)?`")
_WITHOUT_A_BOARD = "  (add --local if you have no board)"
_WITHOUT_A_MESSAGE = {
    KeyboardInterrupt: "interrupted",
    MemoryError: "out of memory",
    Fault: "the connection to the board broke",
}


def _as_flag(argument: re.Match[str]) -> str:
    flag = "-o" if argument["name"] == "path" else f"--{argument['name']}"
    return f"{flag} {argument['value']}" if argument["value"] else flag


def _with_its_value(name: str, value: object) -> str:
    if isinstance(value, tuple):
        value = ("x" if name == "size" else ",").join(map(str, value))
    return f"--{name}" if value is True else f"--{name} {quoted(value)}"


def explain(error: BaseException) -> str:
    """Return the one line that the command prints for `error`."""
    if isinstance(error, EllerError) and error.advice:
        return _ARGUMENT.sub(_as_flag, error.advice.value).format(
            problem=error.problem,
            arguments=" ".join(_with_its_value(*one) for one in error.arguments.items()),
            resume=command("resume", error.path) + _WITHOUT_A_BOARD,
            repair=command("resume", error.path, "--repair") + _WITHOUT_A_BOARD,
        )
    if isinstance(error, ImportError):
        return missing_package(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    for kind, words in _WITHOUT_A_MESSAGE.items():
        if isinstance(error, kind):
            return words
    return str(error)
