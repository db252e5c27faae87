"""Keeps the import paths of earlier releases working."""

from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_PACKAGE = "eller_host."

_IMPORTERS = """lattice marks movingai sheet tiled text text.blocks text.extents
    text.grid text.lines text.mangling text.shapes text.unfolding"""
_PAPER = "booklet pages pdf poster shaping sheets title"

# Each old module, and the ones that hold its names now.
MODULES = {
    # From ed1ed93.
    "bench": ["link.speed"],
    "boardfile": ["provision.boardfile"],
    "bundle": ["provision.bundle"],
    "client": ["link.streamed", "simulator.connecting"],
    "connection": ["link.connection"],
    "frames": ["link.frames"],
    "install": ["provision.install"],
    "mazefile": ["fileformat.layout", "fileformat.reader"],
    "opening": ["importers.opening"],
    "ports": ["simulator.connecting", "link.ports"],
    "producer": ["sources.producer", "sources.generated"],
    "render": ["delivery", "formats"],
    "render.arrays": ["drawing.arrays"],
    "render.drawing": ["drawing.options", "drawing.lengths"],
    "render.overview": ["drawing.overview"],
    "render.pdf": ["paper.pdf"],
    "render.raster": ["drawing.raster"],
    "render.strokes": ["drawing.strokes"],
    "render.svg": ["drawing.svg"],
    "render.text": ["drawing.text"],
    "render.view": ["drawing.view", "delivery"],
    "sim": ["simulator.board"],
    "solve": ["analysis.solver", "analysis.ends"],
    "source": ["model"],
    "stats": ["analysis.statistics"],
    "store": ["fileformat.writer", "fileformat.resuming"],
    "textgrid": ["importers.textfile", "drawing.text", "errors"],
    "textmaze": ["importers.textfile"],
    "uf2": ["provision.uf2"],
    "verify": ["analysis.verifier"],
    # From 98a4736.
    **{f"sources.{name}": [f"importers.{name}"] for name in _IMPORTERS.split()},
    **{f"drawing.{name}": [f"paper.{name}"] for name in _PAPER.split()},
    "analysis.puzzles": ["paper.puzzles"],
    "books": ["paper.books"],
    "cli.surroundings": ["cli.terminal"],
    "drawing.formats": ["formats", "drawing.format"],
    "drawing.html": ["viewer.html"],
    "drawing.paper": ["drawing.lengths"],
    "link.simulator": ["simulator.board"],
    "sources.arrays": ["importers.arrays", "importers.tables"],
    "sources.colours": ["importers.pictures.colours"],
    "sources.opening": ["importers.opening", "importers.readers"],
    "sources.picture": ["importers.pictures.reader"],
    "sources.resized": ["importers.pictures.tilemaps"],
    "sources.source": ["model"],
    "sources.streamed": ["link.streamed", "simulator.connecting"],
    "sources.text.reader": ["importers.textfile"],
}
_RENAMED = {
    ("drawing.formats", "excess_bytes"): "gigabytes_if_too_many",
    ("sources.text.shapes", "is_open_at_a_corner"): "is_rule_with_uprights",
    ("verify", "Frontier"): "Verifier",
    ("render.view", "View"): "marked_view",
}

_replaced: dict[tuple[str, str], object] = {}


class OldModule(ModuleType):
    """Passes reads and writes of a name on to the module that has it now."""

    def __getattr__(self, name: str) -> object:
        old = self.__name__.removeprefix(_PACKAGE)
        if name == "__all__":
            return [name for name in dir(self) if not name.startswith("_")]
        name = _RENAMED.get((old, name), name)
        for home in self._homes():
            if hasattr(home, name) and not name.startswith("__"):
                return getattr(home, name)
        return super().__getattribute__(name)

    def __setattr__(self, name: str, value: object) -> None:
        homes = [] if name.startswith("__") else self._homes()
        owners = [home for home in homes if hasattr(home, name)]
        if isinstance(value, OldModule) or not owners:
            super().__setattr__(name, value)
        else:
            _replaced.setdefault((self.__name__, name), getattr(owners[0], name))
            for owner in owners:
                setattr(owner, name, value)

    def __delattr__(self, name: str) -> None:
        """Restore a replaced name, as this is how mocking libraries undo a patch."""
        if (self.__name__, name) in _replaced:
            setattr(self, name, _replaced[self.__name__, name])
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        renamed = [name for old, name in _RENAMED if _PACKAGE + old == self.__name__]
        return sorted({*renamed, *(name for home in self._homes() for name in dir(home))})

    def _homes(self) -> list[ModuleType]:
        homes = MODULES[self.__name__.removeprefix(_PACKAGE)]
        return [import_module(_PACKAGE + home) for home in homes]


class Finder:
    """An entry for `sys.meta_path`, and the loader of what it finds."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.startswith(_PACKAGE) and name.removeprefix(_PACKAGE) in MODULES:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """Do nothing, as an old module has no code of its own."""
