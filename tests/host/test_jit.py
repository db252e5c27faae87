"""Compiled loops, each test with a cache of its own."""

import re
import sys
from importlib import import_module

import platformdirs
import pytest

from eller_host import jit
from eller_host.errors import SlowWarning

LOOP = "from callee import step\ndef loop(data: bytes, at: int) -> int: return step(data[at])"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda _: tmp_path / "cache")
    jit._warn_once.cache_clear()
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "caller.py").write_text(LOOP)
    (tmp_path / "callee.py").write_text("def step(n): return n + 1")
    return tmp_path / "cache"


@pytest.fixture(params=["linux", "darwin"])
def platform(request, monkeypatch):
    monkeypatch.setattr(jit, "sys", type("sys", (), {"platform": request.param}))


def run():
    """As a new process would."""
    for name in ("caller", "callee"):
        sys.modules.pop(name, None)
    return jit.compiled(import_module("caller").loop, 1e9)(b"\0\x29", 1)


def files(cache):
    return {path: path.read_bytes() for path in cache.rglob("*") if path.is_file()}


def test_a_corrupt_cache_is_made_again(cache, platform):
    assert run() == 42 and files(cache)
    for path, data in files(cache).items():
        path.write_bytes(data[:40] + bytes(len(data)))
    corrupt = files(cache)
    with pytest.warns(SlowWarning, match="has failed"):
        assert run() == 42
    assert run() == 42
    assert files(cache) and not files(cache).items() & corrupt.items()


def test_a_changed_callee_is_compiled_again(cache, platform):
    assert run() == 42
    (cache.parent / "callee.py").write_text("def step(n): return n + 2")
    assert run() == 43


def test_the_cache_serves_until_numba_changes(cache, monkeypatch):
    run()
    compilations, compile = [], jit._compile
    monkeypatch.setattr(jit, "_compile", lambda *a, **k: compilations.append(a) or compile(*a, **k))
    assert run() == 42 and (not compilations or sys.platform != "linux")
    monkeypatch.setattr(jit, "_numba_version", lambda: b"newer")
    assert run() == 42 and len(list(cache.iterdir())) == 2


def test_a_loader_that_fails_says_so_once_and_plain_numba_takes_over(cache, monkeypatch):
    monkeypatch.setattr(jit, "_load_object", lambda *_: 1 // 0)
    monkeypatch.setattr(jit, "_load_with_numba", lambda *_: 1 // 0)
    with pytest.warns(SlowWarning, match="division") as warned:
        assert run() == run() == 42
    assert len(warned) == 1


def test_a_cache_that_cannot_be_written_is_done_without(cache, platform):
    cache.write_text("a file is in the way")
    with pytest.warns(SlowWarning, match=re.escape(str(cache))):
        assert run() == 42
