"""Compiles loops over cells with numba, if it is installed and a job is big enough to repay it.

A loop is written in viper's subset: it takes ints and buffers, indexes the buffers with
no bounds checks and no len(), and returns an int or nothing. It runs without the GIL.
"""

import ctypes
import hashlib
import shutil
import sys
import threading
import warnings
from array import array
from collections.abc import Callable
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .errors import SlowWarning
from .files import cache_folder, replacing

if TYPE_CHECKING:
    from eller.compat import Compiler

_Loop = TypeVar("_Loop", bound=Callable[..., Any])

_WORTH_COMPILING = 300_000  # cells
_SLOW_AS_PYTHON = 3_000_000  # cells, which take several seconds
_NUMBER = "n"  # beside array's type codes, for an argument that is no buffer
_ENTRY = "loop"  # the function's name in its object code
_DIGEST_SIZE = hashlib.sha256().digest_size

_keep_loaded: list[object] = []
_llvm_lock = threading.Lock()


@cache
def has_numba() -> bool:
    return all(find_spec(name) for name in ("numba", "llvmlite"))


def compiled(loop: _Loop, cells: float) -> _Loop:
    """Return `loop` itself, or its machine code if a job of this many `cells` is worth it."""
    if cells < _WORTH_COMPILING:
        return loop
    if has_numba():
        return cast(_Loop, _wrap(loop))
    return loop if cells < _SLOW_AS_PYTHON else cast(_Loop, partial(_run_slowly, loop))


def compiler(cells: float) -> "Compiler":
    """Return `compiled` in the form that the firmware's classes pass their loops through."""
    return cast("Compiler", partial(compiled, cells=cells))


@cache
def _warn_once(text: str) -> None:
    warnings.warn(text, SlowWarning, stacklevel=1)


def _run_slowly(loop: Callable[..., Any], *values: Any) -> Any:
    _warn_once("this will be slow: numba is not installed, so it runs as plain Python")
    return loop(*values)


@cache
def _wrap(loop: FunctionType) -> Callable[..., int]:
    machine_code: dict[str, Callable[..., int]] = {}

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
        if kinds not in machine_code:
            with _llvm_lock:
                machine_code[kinds] = machine_code.get(kinds) or _machine_code(loop, kinds)
        return machine_code[kinds](*arguments)

    return call


def _machine_code(loop: FunctionType, kinds: str) -> Callable[..., int]:
    """Load `loop` from the cache, for arguments whose type codes are `kinds`."""
    folder = _folder_for(loop, kinds)
    # numba's own cache takes a second to load, because all of numba must come with it.
    # Loading the object code directly takes a tenth of that, but has been tried only on Linux.
    load = _load_object if sys.platform == "linux" else _load_with_numba
    try:
        folder.mkdir(parents=True, exist_ok=True)
        address = load(loop, kinds, folder)
    except Exception as error:  # a damaged cache or a new llvmlite can fail in many ways
        shutil.rmtree(folder, ignore_errors=True)
        address = _compile(loop, kinds, cache=False).address
        cause = getattr(error, "strerror", None) or error
        _warn_once(f"this will start slowly: the cache in {folder.parent} has failed: {cause}")
    types = [ctypes.c_int64 if kind == _NUMBER else ctypes.c_void_p for kind in kinds]
    return ctypes.CFUNCTYPE(ctypes.c_int64, *types)(address)


def _callees(loop: FunctionType) -> list[FunctionType]:
    found = []
    for name in loop.__code__.co_names:
        if isinstance(callee := loop.__globals__.get(name), FunctionType):
            found += [callee, *_callees(callee)]
    return found


def _numba_version() -> bytes:
    """Return the file that holds numba's version, as importing numba is the slow part."""
    spec = find_spec("numba")
    assert spec and spec.origin
    return Path(spec.origin).with_name("_version.py").read_bytes()


def _folder_for(loop: FunctionType, kinds: str) -> Path:
    """Return a folder whose name changes with the loop's source, its callees', and numba."""
    key = hashlib.sha256(_numba_version() + kinds.encode())
    for function in (loop, *_callees(loop)):
        key.update(Path(function.__code__.co_filename).read_bytes())
        used = [function.__globals__.get(name) for name in function.__code__.co_names]
        key.update(repr([value for value in used if isinstance(value, int)]).encode())
    return cache_folder() / f"{loop.__name__}-{key.hexdigest()[:16]}"


def _compile(loop: FunctionType, kinds: str, cache: bool) -> Any:
    import numba
    from numba.extending import register_jitable

    for callee in _callees(loop):
        register_jitable(callee)
    types = numba.types
    elements = {"B": types.uint8, "i": types.int32, "q": types.int64}
    arguments = [types.int64 if k == _NUMBER else types.CPointer(elements[k]) for k in kinds]
    result = types.int64 if loop.__annotations__.get("return") else types.void
    function = numba.cfunc(result(*arguments), cache=cache, error_model="numpy")(loop)
    _keep_loaded.append(function)
    return function


def _load_with_numba(loop: FunctionType, kinds: str, folder: Path) -> int:
    """Return the loop's address, through numba's cache, whose own key leaves the callees out."""
    from numba import config

    usual_folder, config.CACHE_DIR = config.CACHE_DIR, str(folder)
    try:
        return int(_compile(loop, kinds, cache=True).address)
    finally:
        config.CACHE_DIR = usual_folder


def _load_object(loop: FunctionType, kinds: str, folder: Path) -> int:
    """Return the loop's address, through a file of object code that begins with its digest."""
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu = {"cpu": llvm.get_host_cpu_name(), "features": llvm.get_host_cpu_features().flatten()}
    machine = llvm.Target.from_default_triple().create_target_machine(**cpu, opt=3, jit=True)
    path = folder / hashlib.sha256(repr((cpu, llvm.llvm_version_info)).encode()).hexdigest()[:16]
    if not path.exists():
        code = _object_code(loop, kinds, machine)
        with replacing(path, force=True) as file:
            file.write(hashlib.sha256(code).digest() + code)

    stored = path.read_bytes()
    digest, code = stored[:_DIGEST_SIZE], stored[_DIGEST_SIZE:]
    if digest != hashlib.sha256(code).digest():
        raise ValueError("a file in it was damaged")
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _keep_loaded.append(engine)
    return int(engine.get_function_address(_ENTRY))


def _object_code(loop: FunctionType, kinds: str, machine: Any) -> bytes:
    """Compile `loop` for LLVM's target `machine`, into code that needs nothing of numba."""
    import llvmlite.binding as llvm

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
        raise ValueError(f"{loop.__name__} could raise, so it cannot run without numba")
    return bytes(machine.emit_object(module))
