"""Opens files for writing without costing the user one."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .errors import EllerError

PathLike = str | os.PathLike[str]


def require_free(path: PathLike, force: bool) -> None:
    path = Path(path)
    if path.is_dir():
        raise EllerError(f"{path} is a folder")
    if not path.parent.is_dir():
        raise EllerError(f"there is no folder {path.parent}")
    if os.path.lexists(path) and not force:
        raise EllerError(f"{path} exists: add --force to replace it")


@contextmanager
def replacing(path: PathLike, force: bool) -> Iterator[BinaryIO]:
    """A file that takes the name `path` only once it is whole."""
    require_free(path, force)
    target = Path(path).resolve()
    part = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with part.open("wb") as file:
            yield file
        require_free(path, force)
        part.replace(target)
    except OSError as error:
        raise EllerError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        part.unlink(missing_ok=True)


@contextmanager
def sole_writer(path: PathLike, flags: int = 0) -> Iterator[BinaryIO]:
    """Open `path` as it is, unbuffered, under a lock that dies with the process."""
    descriptor = os.open(path, os.O_RDWR | getattr(os, "O_BINARY", 0) | flags, 0o666)
    with open(descriptor, "r+b", buffering=0) as file:
        try:
            if sys.platform == "win32":
                import msvcrt

                # Windows locks keep readers out too, so lock a byte far beyond any maze.
                file.seek(1 << 43)
                msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise EllerError(f"another program is writing {path}") from None
        yield file
