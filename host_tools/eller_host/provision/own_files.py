"""Finds the owner's display module beside their board file, and all that it imports from there."""

import ast
from pathlib import Path

from ..errors import EllerError
from ..files import read_text

_OURS = {"eller", "eller_board", "main"}  # modules that the install itself puts on the board


def own_files(module: str, folder: Path) -> dict[str, bytes]:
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
