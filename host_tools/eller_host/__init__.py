"""Make, receive, check, solve and draw mazes on a PC. docs/library.md is the guide."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """Load the library on first use, so that the command can catch Ctrl-C while it loads."""
        if find_spec(f"{__name__}.{name}"):
            return import_module(f".{name}", __name__)
        api = import_module(".api", __name__)
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*globals(), *import_module(".api", __name__).__all__]
