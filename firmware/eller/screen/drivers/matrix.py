"""What the drivers of LED matrices share."""

from ...compat import Any
from ..panels import Panel


class Matrix(Panel):
    """It is so small that `block` is always the whole picture, which `show` sends."""

    def __init__(self, board: dict[str, Any]) -> None:
        self.width, self.height = self.ALIGNMENT = board["SIZE"]
        self.block = bytearray(self.width * self.height)
        self.percent = 0

    def light(self, percent: int) -> None:
        self.percent = percent
        self.show()
