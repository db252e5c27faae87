"""Stands in for the screen and the printer when the board file has a mistake."""

import io
import sys

from ..server.part import Part


class Mistake(Part):
    """The server reports the error of its first turn, and `info` repeats it."""

    def __init__(self, error: Exception) -> None:
        traceback = io.StringIO()
        sys.print_exception(error, traceback)  # type: ignore[attr-defined]
        _, in_the_file, rest = traceback.getvalue().partition('eller_board.py", line ')
        line = ", line " + rest.split()[0].rstrip(",") if in_the_file else ""
        self._text = f"eller_board.py{line}: {error}"

    def describe(self) -> str:
        return self._text

    def tick(self) -> int:
        raise ValueError(self._text)
