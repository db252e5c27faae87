import os
import signal
import subprocess
import sys
from functools import partial
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from eller_host.cli import main
from eller_host.simulator.edges import framebuf
from rig.image import HOW, find_image
from rig.screen import SimulatedScreen

# For the tests that import the screen's code directly, and not through the simulator.
sys.modules["framebuf"] = framebuf

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# `nohup` and a script's `&` ignore these, and the commands that tests start would inherit that.
# They do not inherit a handler.
for number in {signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT)}:
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.fixture(scope="session")
def image():
    if found := find_image():
        return found
    (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW)


@pytest.fixture
def simulate(tmp_path):
    """Starts a board with a panel on the simulator. All of one test's boards share a flash."""
    return partial(SimulatedScreen, flash=tmp_path)


class Command:
    """Runs `eller`, and holds it to its exit status and to showing no traceback."""

    line = (sys.executable, "-m", "eller_host")

    def __call__(self, words, status=0):
        """In this process, which is quick."""
        done = CliRunner().invoke(main, words.split(), catch_exceptions=False)
        assert done.exit_code == status, done.stderr
        return SimpleNamespace(stdout=done.stdout_bytes, out=done.stdout, err=done.stderr)

    def process(self, words, status=0, **options):
        done = subprocess.run(
            [*self.line, *words.split()], capture_output=True, timeout=600, **options
        )
        done.out, done.err = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == status and "Traceback" not in done.err, done.err
        return done

    def start(self, words):
        return subprocess.Popen(
            [*self.line, *words.split()], stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )


@pytest.fixture
def eller(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Command()
