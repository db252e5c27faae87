"""An earlier release's own code, taken from the repository's history."""

import io
import os
import subprocess
import sys
import tarfile

import pytest

from .mazes import ROOT


def released_eller(commit, folder):
    """Return a function that runs that release's `eller` command, and returns what it said."""
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this copy of the repository does not have {commit}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    paths = os.pathsep.join(str(folder / name) for name in ("firmware", "host_tools"))

    def run(words, status=0):
        line = [sys.executable, "-m", "eller_host", *words.split()]
        options = {"env": os.environ | {"PYTHONPATH": paths}, "timeout": 600, "text": True}
        done = subprocess.run(line, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
        assert done.returncode == status, done.stdout
        return done.stdout

    return run
