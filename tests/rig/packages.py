"""The two lists of files for mip, worked out from the source. `make format` writes them."""

import ast
import json
from importlib.util import resolve_name
from pathlib import Path

from eller import __version__

FIRMWARE = Path(__file__).parents[2] / "firmware"
LIBRARY = ("eller", "eller.grid", "eller.solver")  # what docs/library.md tells programs to import


def _file_of(module):
    path = module.replace(".", "/")
    return next((n for n in (f"{path}.py", f"{path}/__init__.py") if (FIRMWARE / n).exists()), None)


def _imported_by(file):
    """Yield the modules that a file may import, and the package that it is in."""
    package = Path(file).parent.as_posix().replace("/", ".")
    yield package
    for node in ast.walk(ast.parse((FIRMWARE / file).read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)


def library_files():
    files, waiting = set(), list(LIBRARY)
    while waiting:
        file = _file_of(waiting.pop())
        if file and file not in files:
            files.add(file)
            waiting += _imported_by(file)
    return sorted(files)


def packages():
    """Return the text that each list must have."""
    whole = sorted(path.relative_to(FIRMWARE).as_posix() for path in FIRMWARE.glob("eller/**/*.py"))
    return {
        "package.json": _text([[name, name] for name in library_files()]),
        "server.json": _text([*([name, name] for name in whole), ["../main.py", "main.py"]]),
    }


def _text(urls):
    lines = ",\n".join(f"    {json.dumps(pair)}" for pair in urls)
    return f'{{\n  "version": "{__version__}",\n  "urls": [\n{lines}\n  ]\n}}\n'


if __name__ == "__main__":
    for name, text in packages().items():
        (FIRMWARE / name).write_text(text, "utf-8", newline="\n")
