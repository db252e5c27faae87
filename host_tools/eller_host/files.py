"""Reads the user's files as text, and writes files without costing the user one."""

import io
import json
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import Advice, EllerError

PathLike = str | os.PathLike[str]

_BEYOND_ANY_MAZE = 1 << 43
_BYTES_THAT_SHOW_THE_ENCODING = 4


def as_text(file: io.BufferedReader) -> io.TextIOWrapper:
    """Return `file` as text, from UTF-8, UTF-16 or UTF-32. A bad byte becomes U+FFFD."""
    # The standard library keeps its test for these three in the json module.
    encoding = json.detect_encoding(file.peek(_BYTES_THAT_SHOW_THE_ENCODING))
    return io.TextIOWrapper(file, encoding, errors="replace")


def read_text(path: PathLike) -> str:
    """Return all of the file at `path`, as `as_text` reads it. Every line break becomes \\n."""
    with open(path, "rb") as file:
        return as_text(file).read()


def cache_folder() -> Path:
    """Return the folder for downloads and compiled loops, which may not exist yet."""
    import platformdirs  # only now, as small jobs need no cache

    return platformdirs.user_cache_path("eller")


def _require_plain(path: PathLike) -> None:
    """Refuse `path` unless it is a regular file or does not exist yet."""
    try:
        mode = os.stat(path).st_mode
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        raise EllerError(f"cannot write {path}: {error.strerror}") from None
    if stat.S_ISDIR(mode):
        raise EllerError(f"{path} is a folder")
    if not stat.S_ISREG(mode):
        raise EllerError(f"{path} is a pipe or a device, not a file: write to another name")


def require_free(path: PathLike, force: bool) -> None:
    path = Path(path)
    _require_plain(path)
    if not path.parent.is_dir():
        raise EllerError(f"there is no folder {path.parent}")
    if os.path.lexists(path) and not force:
        raise EllerError(f"{path} exists", Advice.FORCE)


def require_disk_space(path: PathLike, size: int) -> None:
    """Refuse a file of `size` bytes at `path` if its disk has no room for it."""
    target = Path(path).resolve()
    free = shutil.disk_usage(target.parent).free + (target.stat().st_size if target.exists() else 0)
    if size > free:
        raise EllerError(
            f"{path} would take {size / 1e9:,.1f} GB, and its disk has {free / 1e9:,.1f} GB free"
        )


@contextmanager
def replacing(path: PathLike, force: bool) -> Iterator[BinaryIO]:
    """Open a new file that takes the name `path`, and the old one's mode, once it is whole."""
    require_free(path, force)
    target = Path(path).resolve()
    part = target.with_name(f".eller-{secrets.token_hex(4)}.part")
    try:
        with part.open("xb") as file:
            with suppress(OSError):  # there may be no old file, or no modes on this disk
                shutil.copymode(target, part)
            yield file
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave the name on an empty file
        require_free(path, force)
        part.replace(target)
    except OSError as error:
        raise EllerError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            part.unlink()


@contextmanager
def sole_writer(path: PathLike, flags: int = 0) -> Iterator[BinaryIO]:
    """Open `path` as it is, unbuffered, under a lock that dies with the process."""
    _require_plain(path)
    descriptor = os.open(path, os.O_RDWR | getattr(os, "O_BINARY", 0) | flags, 0o666)
    with open(descriptor, "r+b", buffering=0) as file:
        try:
            if sys.platform == "win32":
                import msvcrt

                file.seek(_BEYOND_ANY_MAZE)  # Windows locks keep readers out too
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise EllerError(f"another program is writing {path}") from None
        yield file
