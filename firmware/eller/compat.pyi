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
Cell: TypeAlias = tuple[int, int]
# A typed command: its name, its help, and a function from the words after the name to the answer.
Command: TypeAlias = tuple[str, str, Callable[[list[str]], str]]

class Sized(Protocol):
    @property
    def width(self) -> int: ...
    @property
    def height(self) -> int | None: ...

class Sending(Sized, Protocol):
    """A maze that is on its way over serial, and has got to row `y`."""

    @property
    def y(self) -> int: ...

class Rows(Sending, Protocol):
    """As much of a Maze as the solver and the drawing code use."""

    row_bytes: int
    braid: float

    @property
    def done(self) -> bool: ...
    def reused_rows(self) -> Iterator[Any]: ...
    def copy_sets(self, buffer: ptr8) -> None: ...
    def restore(self, y: int, state: ptr8) -> None: ...
    def rewind(self) -> None: ...
    def step(self, buffer: ptr8) -> int: ...

class Compiler(Protocol):
    def __call__(self, loop: _F, /) -> _F: ...

def as_written(loop: _F) -> _F: ...
def const(value: _Constant) -> _Constant: ...
def threshold(bytes_between_collections: int) -> None: ...
def ticks_ms() -> int: ...
def ticks_diff(later: int, earlier: int) -> int: ...

class micropython:
    @staticmethod
    def viper(function: _F) -> _F: ...
