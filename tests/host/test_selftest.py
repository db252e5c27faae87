import pytest

from eller.core import kernel
from eller_host.link import selftest
from eller_host.link import simulated as simulator


@pytest.fixture(autouse=True)
def small_and_quick(monkeypatch):
    monkeypatch.setattr(simulator, "MEMORY", 9000)
    monkeypatch.setattr(selftest, "_STALL_SECONDS", 0.01)


def test_a_sound_board_passes(eller):
    report = eller("selftest --port sim").out
    assert report.count("\nok ") == 5 and "FAIL" not in report


def test_a_board_with_a_spoiled_kernel_fails(eller, monkeypatch):
    restart = kernel.restart
    monkeypatch.setattr(kernel, "restart", lambda work, join, drop: restart(work, join + 1, drop))
    done = eller("selftest --port sim", 1)
    assert "FAIL kernel" in done.out and "the board fails: kernel" in done.err
