"""Compiles loops over cells with numba, when a job is big enough to repay it.

A loop is written in viper's subset: it takes ints and buffers, indexes the buffers with
no bounds checks and no len(), and returns an int or nothing.
"""

import ctypes
import hashlib
import sys
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

from .errors import EllerError
from .files import replacing

_Loop = TypeVar("_Loop", bound=Callable[..., Any])

_WORTH_COMPILING = 300_000  # cells
_NUMBER = "n"  # beside array's type codes, for an argument that is no buffer
_ENTRY = "loop"

_keep_loaded: list[object] = []


def compiled(loop: _Loop, cells: float) -> _Loop:
    return loop if cells < _WORTH_COMPILING else cast(_Loop, _wrap(loop))


@cache
def _wrap(loop: FunctionType) -> Callable[..., int]:
    def call(*values: Any) -> int:
        kinds = "".join(
            [
                _NUMBER if isinstance(v, int) else v.typecode if isinstance(v, array) else "B"
                for v in values
            ]
        )
        arguments = [
            v if isinstance(v, int | bytes) else ctypes.byref(ctypes.c_char.from_buffer(v))
            for v in values
        ]
        return _machine_code(loop, kinds)(*arguments)

    return call


@cache
def _machine_code(loop: FunctionType, kinds: str) -> Callable[..., int]:
    types = [ctypes.c_int64 if kind == _NUMBER else ctypes.c_void_p for kind in kinds]
    # numba's own cache takes a second to load, because all of numba must come with it.
    # Loading the object code directly takes a tenth of that, but is only tried on Linux.
    if sys.platform == "linux":
        address = _load_object(loop, kinds)
    else:
        address = _compile(loop, kinds, cache=True).address
    return ctypes.CFUNCTYPE(ctypes.c_int64, *types)(address)


def _compile(loop: FunctionType, kinds: str, cache: bool) -> Any:
    import numba

    _allow_calls_from(loop)
    types = numba.types
    elements = {"B": types.uint8, "i": types.int32, "q": types.int64}
    arguments = [types.int64 if k == _NUMBER else types.CPointer(elements[k]) for k in kinds]
    result = types.int64 if loop.__annotations__.get("return") else types.void
    function = numba.cfunc(result(*arguments), cache=cache, error_model="numpy")(loop)
    _keep_loaded.append(function)
    return function


def _allow_calls_from(loop: FunctionType) -> None:
    from numba.extending import register_jitable

    for name in loop.__code__.co_names:
        if isinstance(callee := loop.__globals__.get(name), FunctionType):
            register_jitable(callee)
            _allow_calls_from(callee)


def _load_object(loop: FunctionType, kinds: str) -> int:
    import llvmlite.binding as llvm
    import platformdirs

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu = {"cpu": llvm.get_host_cpu_name(), "features": llvm.get_host_cpu_features().flatten()}
    machine = llvm.Target.from_default_triple().create_target_machine(**cpu, opt=3, jit=True)
    source = Path(loop.__code__.co_filename).read_bytes()
    key = hashlib.sha256(source + repr((kinds, cpu, llvm.llvm_version_info)).encode())
    path = platformdirs.user_cache_path("eller") / f"{loop.__name__}-{key.hexdigest()[:16]}.o"

    stored = b""
    with suppress(OSError):
        stored = path.read_bytes()
    code = stored[32:]
    if stored[:32] != hashlib.sha256(code).digest():
        function = _compile(loop, kinds, cache=False)
        module = llvm.parse_assembly(function.inspect_llvm())
        # Inlining it all proves that nothing raises, which removes the calls into Python.
        for part in module.functions:
            if part.name == function.native_name:
                part.name = _ENTRY
            elif not part.is_declaration:
                part.linkage = "internal"
        passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(3))
        passes.getModulePassManager().run(module, passes)
        if any(f.is_declaration and not f.name.startswith("llvm.") for f in module.functions):
            return int(function.address)  # it calls into numba, so it cannot stand alone
        code = machine.emit_object(module)
        with suppress(OSError, EllerError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path, force=True) as file:
                file.write(hashlib.sha256(code).digest() + code)

    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _keep_loaded.append(engine)
    return int(engine.get_function_address(_ENTRY))
