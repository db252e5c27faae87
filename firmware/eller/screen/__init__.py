"""Mazes on a panel. Nothing here is loaded unless the board file names one."""

import sys

from ..compat import Any


def load_briefly(name: str) -> Any:
    """Import a module of this package, so that its code is freed once nothing uses it.

    The largest levels need the room.
    """
    path = f"{__name__}.{name}"
    package, _, last_name = path.rpartition(".")
    module = __import__(path, None, None, (last_name,))
    del sys.modules[path]
    delattr(sys.modules[package], last_name)
    return module
