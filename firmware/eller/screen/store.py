"""A few values in a file of their own, which a power cut leaves either old or new."""

import json
import os

from ..compat import Any, Callable, const

_LARGEST_RECORD = const(1 << 29)


class Store:
    """`check` raises an error for a bad name or value. `note` says what went wrong."""

    FOLDER = "/"

    def __init__(self, name: str, check: Callable[[str, Any], object]) -> None:
        self._path = self.FOLDER + name
        self.values: dict[str, Any] = {}
        self.note = ""
        try:
            with open(self._path) as file:
                values = json.load(file)
            for key, value in values.items():
                check(key, value)
            self.values = values
        except OSError:
            pass  # Nothing has been saved yet.
        except Exception:
            self.note = f"note: {name} is corrupt, or is for another panel, so it is not used"
        self._saved = self.values.copy()

    def save(self) -> None:
        """Flash wears, so only a change is written."""
        if self.values != self._saved or self.note:
            try:
                with open(self._path + ".new", "w") as file:
                    json.dump(self.values, file)
                os.rename(self._path + ".new", self._path)
                self._saved, self.note = self.values.copy(), ""
            except OSError:
                self.note = f"note: cannot write {self._path}: is the flash full?"


def read_records() -> Store:
    """Return the level that has been reached, each level's best time, and the best depth."""
    return Store("eller_records.json", _check_record)


def _check_record(name: str, value: Any) -> None:
    if type(value) is not int or not 0 < value < _LARGEST_RECORD:
        raise ValueError(name)
