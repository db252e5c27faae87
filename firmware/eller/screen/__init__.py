"""Mazes on a panel. Nothing here is loaded unless the board file names one."""

import sys

from ..compat import Any


def load_briefly(name: str) -> Any:
    """Import a module of this package, so that its code is freed once nothing uses it.

    The largest levels need the room.
    """
    path = f"{__name__}.{name}"
    module = __import__(path, None, None, ("*",))
    forget(path)
    return module


def forget(path: str) -> None:
    """Let a module's code be freed, if it is loaded. It can be imported again."""
    if sys.modules.pop(path, None):
        package, _, last_name = path.rpartition(".")
        delattr(sys.modules[package], last_name)
