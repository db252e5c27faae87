"""Compiles loops over cells with numba, when a job is big enough to repay loading it."""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any, TypeVar, cast

_Loop = TypeVar("_Loop", bound=Callable[..., Any])

_WORTH_COMPILING = 300_000  # cells


def compiled(loop: _Loop, cells: float) -> _Loop:
    return loop if cells < _WORTH_COMPILING else cast(_Loop, _compile(loop))


@cache
def _compile(loop: Any) -> Any:
    import numba

    _allow_calls_from(loop)
    try:
        return numba.njit(loop, cache=True)
    except RuntimeError:  # nowhere to keep a cache
        return numba.njit(loop)


def _allow_calls_from(loop: FunctionType) -> None:
    from numba.extending import register_jitable

    for name in loop.__code__.co_names:
        if isinstance(callee := loop.__globals__.get(name), FunctionType):
            register_jitable(callee)
            _allow_calls_from(callee)
