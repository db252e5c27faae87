from array import array
from collections.abc import Callable as Callable
from collections.abc import Iterable as Iterable
from collections.abc import Iterator as Iterator
from collections.abc import Sequence as Sequence
from typing import Any as Any
from typing import Protocol, TypeAlias, TypeVar

_F = TypeVar("_F", bound=Callable[..., object])
_Constant = TypeVar("_Constant", int, bytes, str)

TYPE_CHECKING: bool
ptr8: TypeAlias = bytearray | memoryview
ptr32: TypeAlias = array[int]

class Compiler(Protocol):
    def __call__(self, loop: _F, /) -> _F: ...

def architecture_of(mpy: int) -> str: ...
def as_written(loop: _F) -> _F: ...
def const(value: _Constant) -> _Constant: ...
def threshold(bytes_between_collections: int) -> None: ...
def ticks_ms() -> int: ...
def ticks_diff(later: int, earlier: int) -> int: ...

class micropython:
    @staticmethod
    def viper(function: _F) -> _F: ...
