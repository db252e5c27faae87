"""Reads a board file and the display module that it names, without running either."""

import ast
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from eller.screen.commands import COMMANDS
from eller.wiring.boardfile import NOT_PINS, TABLES, check_setting, check_together

from ..errors import EllerError
from ..files import read_text

_OURS = {"eller", "eller_board", "main"}  # modules that the install itself puts on the board
_PACKAGE = Path(__file__).parents[1]
# A wheel carries these folders; in a checkout they are at the top.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parents[1]


@dataclass(frozen=True)
class BoardFile:
    name: str
    text: str
    summary: str
    settings: dict[str, Any]
    files: dict[str, bytes] = field(default_factory=dict)  # of the owner's display, by their paths

    @property
    def missing_module(self) -> str | None:
        """The name of the owner's display module, if it was not found beside the board file."""
        return None if self.files else self.settings.get("DISPLAY")

    def wiring(self) -> list[str]:
        """Return a line for each bus, and for each group of buttons."""
        lines = []
        for table, entries in self.settings.items():
            if table in TABLES and table not in ("COLORS", "LABELS"):
                words = [
                    f"{key} {value}" if key in NOT_PINS else f"{key} GP{value}"
                    for key, value in entries.items()
                ]
                lines.append(f"{table}: {', '.join(words)}")
        return lines


def parse(name: str, text: str) -> BoardFile:
    """Check `text` as a board file. Errors call it `name`."""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise EllerError(f"{name}, line {line}: there is a NUL byte: save it as plain UTF-8 text")
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        problem = f", line {error.lineno}: {error.msg}" if isinstance(error, SyntaxError) else ""
        raise EllerError(f"{name}{problem or ' is not text'}") from None
    summary = ast.get_docstring(tree)
    settings: dict[str, Any] = {}
    used_pins: dict[int, str] = {}
    lines: dict[str, int] = {}
    try:
        for statement in tree.body[summary is not None :]:
            line = statement.lineno
            key, value = _setting(statement)
            if key in settings:
                raise ValueError(f"{key} is set twice")
            settings[key] = value.lower() if key == "PANEL" and isinstance(value, str) else value
            lines[key] = line
            check_setting(key, value, used_pins)
        line = 0
        check_together(settings, used_pins)
        _check_autorun(settings)
    except ValueError as error:
        # Settings that disagree are found at the end. The first that the message names is to blame.
        named = [lines[word] for word in re.findall(r"\w+", f"{error} PANEL") if word in lines]
        raise EllerError(f"{name}, line {line or named[0]}: {error}") from None
    return BoardFile(name, text, summary or "", settings)


def _setting(statement: ast.stmt) -> tuple[str, Any]:
    match statement:
        case ast.Assign(targets=[ast.Name(id=key)], value=value):
            keys = [ast.unparse(node) for node in getattr(value, "keys", ()) if node]
            if repeated := [entry for entry in keys if keys.count(entry) > 1]:
                raise ValueError(f"{key} has {repeated[0]} twice")
            try:
                return key, ast.literal_eval(value)
            except (ValueError, TypeError):
                pass
    raise ValueError("a board file holds only lines like NAME = plain value")


def _check_autorun(settings: dict[str, Any]) -> None:
    command, *_ = settings.get("AUTORUN", "help").lower().split()
    known = ["maze", "info", "help"] + ["print"] * ("PRINTER" in settings)
    known += [row[0] for row in COMMANDS if "PANEL" in settings]
    if command not in known:
        raise ValueError(f"AUTORUN must begin with one of {', '.join(known)}")


def stock_boards() -> list[str]:
    """Return the names of the board files that come with eller."""
    return sorted(path.stem for path in (DATA / "boards").glob("*.py"))


def load(name: str) -> BoardFile:
    """Read a board file. `name` is one of `stock_boards`, or the path of the user's own."""
    path = DATA / "boards" / f"{name}.py" if name in stock_boards() else Path(name)
    if not path.is_file():
        raise EllerError(f"no board or file '{name}'. The boards are: {', '.join(stock_boards())}")
    board = parse(name, read_text(path))
    if "DISPLAY" in board.settings:
        return replace(board, files=_own_files(board.settings["DISPLAY"], path.parent))
    return board


def _own_files(module: str, folder: Path) -> dict[str, bytes]:
    """Return the path and the contents of each file in `folder` that `module` needs."""
    files: dict[str, bytes] = {}
    wanted, seen = [module], set(_OURS)
    while wanted:
        if (name := wanted.pop()) in seen:
            continue
        seen.add(name)
        for path in _files_of(name, folder):
            is_source = path.suffix == ".py"
            data = read_text(path).encode() if is_source else path.read_bytes()
            files[path.relative_to(folder).as_posix()] = data
            if is_source:
                wanted += _imports(path, data)
    return files


def _files_of(name: str, folder: Path) -> list[Path]:
    """A name that is not there is taken to be MicroPython's own, or on the board already."""
    in_package = sorted((folder / name).rglob("*"))
    paths = [folder / f"{name}.py", folder / f"{name}.mpy", *in_package]
    return [path for path in paths if path.suffix in (".py", ".mpy") and path.is_file()]


def _imports(path: Path, source: bytes) -> list[str]:
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError) as error:
        raise EllerError(f"{path} is not valid Python: {error}") from None
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    return [name.partition(".")[0] for name in names]
