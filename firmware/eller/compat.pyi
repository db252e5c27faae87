from array import array
from collections.abc import Callable
from typing import TypeAlias, TypeVar

_F = TypeVar("_F", bound=Callable[..., object])

TYPE_CHECKING: bool
ptr8: TypeAlias = bytearray | memoryview
ptr32: TypeAlias = array[int]

def const(value: int) -> int: ...
def ticks_ms() -> int: ...
def ticks_diff(later: int, earlier: int) -> int: ...

class micropython:
    @staticmethod
    def viper(function: _F) -> _F: ...
