"""A few values in a file of their own, which a power cut leaves either old or new."""

import json
import os

from ..compat import Any, Callable, const

_LARGEST_RECORD = const(1 << 29)

# For each file that could not be written, its values and the note. They last until a reset.
_unsaved: dict[str, tuple[dict[str, Any], str]] = {}


class Store:
    """`check` raises an error for a bad value, which is left out. `note` says what went wrong."""

    FOLDER = "/"

    def __init__(self, name: str, check: Callable[[str, Any], object]) -> None:
        self._name, self._path = name, self.FOLDER + name
        self.values: dict[str, Any] = {}
        self.note = ""
        try:
            with open(self._path) as file:
                values = json.load(file)
            for key, value in values.items():
                try:
                    check(key, value)
                    self.values[key] = value
                except Exception:
                    self.note = f"note: {name} has a bad '{key}', which is not used"
        except OSError:
            pass  # Nothing has been saved yet.
        except Exception:
            self.reject()
        self._saved = self.values.copy()
        if self._path in _unsaved:
            self.values, self.note = _unsaved[self._path]

    def reject(self) -> None:
        self.values, self.note = {}, f"note: {self._name} is corrupt, so it is not used"

    def save(self) -> None:
        """Flash wears, so only a change is written."""
        if self.values != self._saved or self.note:
            try:
                with open(self._path + ".new", "w") as file:
                    json.dump(self.values, file)
                os.rename(self._path + ".new", self._path)
                _unsaved.pop(self._path, None)
                self._saved, self.note = self.values.copy(), ""
            except OSError:
                self.note = "note: not saved. Is the flash full?"
                _unsaved[self._path] = self.values.copy(), self.note


def read_records() -> Store:
    """Return the level that has been reached, each level's best time, and the best depth."""
    return Store("eller_records.json", _check_record)


def _check_record(name: str, value: Any) -> None:
    if type(value) is not int or not 0 < value < _LARGEST_RECORD:
        raise ValueError(name)
