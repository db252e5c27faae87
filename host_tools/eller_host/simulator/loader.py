"""Imports the firmware's hardware code once for each simulated board, with its own stand-ins.

The PC's `sys.modules` is left alone, so `time` and `machine` mean nothing new to anybody else, and
two boards share no clock, pins or flash.
"""

import builtins
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec, resolve_name
from typing import Any

# The rest is shared with the PC tool. pixels.py is here so that its loop is compiled too.
_HARDWARE = ("eller.wiring", "eller.device", "eller.screen", "eller.printer", "eller.draw.pixels")


class Loader:
    """`modules` is the board's `sys.modules`. Whatever is put there stands in for that module."""

    def __init__(self) -> None:
        self.modules: dict[str, Any] = {}
        self._builtins = vars(builtins) | {"__import__": self._import}

    def load(self, name: str) -> Any:
        if name in self.modules:
            return self.modules[name]
        if not name.startswith(_HARDWARE):
            return import_module(name)
        package, _, last_name = name.rpartition(".")
        parent = self.load(package)
        spec = PathFinder.find_spec(name, parent.__path__)
        if not (spec and spec.loader):
            raise ImportError(f"no module named '{name}'")
        module = self.modules[name] = module_from_spec(spec)
        vars(module)["__builtins__"] = self._builtins
        spec.loader.exec_module(module)
        if package in self.modules:
            setattr(parent, last_name, module)
        return module

    def _import(
        self,
        name: str,
        scope: dict[str, Any] | None = None,
        local_scope: object = None,
        names: tuple[str, ...] | None = None,
        level: int = 0,
    ) -> Any:
        """This is `__import__` for the modules that are loaded here."""
        name = resolve_name("." * level + name, (scope and scope["__package__"]) or None)
        module = self.load(name)
        if not names:  # `import a.b` gives `a`
            return self.load(name.partition(".")[0])
        for wanted in names:
            folder = getattr(module, "__path__", [])
            if not hasattr(module, wanted) and PathFinder.find_spec(wanted, folder):
                self.load(f"{name}.{wanted}")
        return module
