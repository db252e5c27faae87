"""The files that go onto a board."""

import hashlib
import json
import subprocess
import tempfile
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

import eller

from ..errors import EllerError
from .boardfile import DATA, BoardFile

PACKAGE = "lib/eller"
BOARD_FILE = "eller_board.py"
MAIN = "main.py"
OWNERS_HASHES = f"{PACKAGE}/owners_files.json"  # tells whether one was edited on the board
MAIN_SIGN = b"# eller:"  # how every main.py of ours begins

_SOURCES = Path(eller.__file__).parent

SOURCE_NOTE = (
    "mpy-cross is not installed, so the firmware goes as source. "
    "It then starts more slowly, and its widest maze is narrower."
)


def can_compile() -> bool:
    """Return whether mpy-cross is here. It has no build for some systems."""
    return find_spec("mpy_cross") is not None


def bundle(board: BoardFile | None, architecture: str) -> dict[str, bytes]:
    """Return each file's path and contents, with main.py last: until it is there, nothing starts.

    `board` is the board file, or None if the board keeps its own. `architecture` is mpy-cross's
    name for the board's processor.
    """
    files = package(architecture)
    if board:
        owners = board.files | {BOARD_FILE: board.text.encode()}
        hashes = {path: hashlib.sha256(data).hexdigest() for path, data in owners.items()}
        files |= owners | {OWNERS_HASHES: json.dumps(hashes).encode()}
    return files | {MAIN: (DATA / "firmware" / MAIN).read_bytes()}


def package(architecture: str) -> dict[str, bytes]:
    """Return the files of the whole `eller` package."""
    return _modules(_SOURCES.rglob("*.py"), architecture)


def library(architecture: str) -> dict[str, bytes]:
    """Return the files of the library alone, which are those that mip would install."""
    listed = json.loads((DATA / "firmware/package.json").read_bytes())["urls"]
    return _modules((_SOURCES.parent / source for _, source in listed), architecture)


def _modules(sources: Iterable[Path], architecture: str) -> dict[str, bytes]:
    files = {}
    for source in sorted(sources):
        if source.stem == "thumb" and not architecture.startswith("arm"):
            continue
        path = f"{PACKAGE}/{source.relative_to(_SOURCES).with_suffix('').as_posix()}"
        if can_compile():
            files[f"{path}.mpy"] = _compile(source, architecture)
        else:
            files[f"{path}.py"] = source.read_bytes()
    return files


def _compile(source: Path, architecture: str) -> bytes:
    import mpy_cross

    with tempfile.TemporaryDirectory() as folder:
        plain, compiled = Path(folder, "in.py"), Path(folder, "out.mpy")
        # The compiler drops `if False:` blocks, and -O3 drops line numbers. Both leave more heap.
        plain.write_bytes(source.read_bytes().replace(b"if TYPE_CHECKING:", b"if False:"))
        options = (f"-march={architecture}", "-O3", "-s", source.stem, "-o", compiled, plain)
        process = mpy_cross.run(*options, stderr=subprocess.PIPE, text=True)
        errors = process.communicate()[1]
        if process.returncode:
            raise EllerError(f"mpy-cross cannot compile {source.name}: {errors.strip()}")
        return compiled.read_bytes()
