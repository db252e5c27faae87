"""Output suits its size, and a job that cannot finish is not begun."""

import os
import pty
import subprocess
from pathlib import Path

import pytest


def on_a_terminal(eller, words):
    """Return the exit status, what the terminal was sent, and the messages."""
    ours, theirs = pty.openpty()
    line, sizes = [*eller.line, *words.split()], {"COLUMNS": "80", "LINES": "24"}
    with subprocess.Popen(
        line, stdout=theirs, stderr=subprocess.PIPE, env=os.environ | sizes
    ) as run:
        said = run.communicate()[1].decode()
    os.write(theirs, b"!")
    shown = os.read(ours, 4096)[:-1]
    os.close(ours)
    os.close(theirs)
    return run.returncode, shown, said


@pytest.mark.parametrize(
    ("words", "status", "is_noted"),
    [
        ("generate 26x2", 0, False),
        ("generate 27x2", 0, True),
        ("generate 80x2 --style digits", 0, False),
        ("generate 9000x9000 --crop 5,5,20x2", 0, False),
        ("stream 2000x300 --port nowhere", 2, True),  # The board is not even looked for.
        ("generate 27xinf", 2, True),
    ],
)
def test_a_maze_that_is_wider_than_the_terminal(eller, words, status, is_noted):
    seen, shown, said = on_a_terminal(eller, words + " --seed 1")
    assert seen == status and bool(shown) == (status == 0)
    assert said.count("\n") == is_noted
    assert all(way in said for way in ("-o FILE", "--crop", "eller view")) == is_noted


def test_a_pipe_takes_any_width(eller):
    done = eller("generate 2000x100 --seed 1")
    assert len(done.out) > 1_000_000 and not done.err


def test_a_huge_picture_is_reported_with_a_better_one(eller):
    (line,) = eller("generate 600x500 --seed 1 -o grey.png").err.splitlines()
    assert line.startswith("grey.png: 600x500, seed 1") and "--distances" in line
    for flags in ("--crop 0,0,50x50", "--distances"):
        assert "--distances" not in eller(f"generate 600x500 {flags} -o m.png --force").err


@pytest.mark.parametrize(
    "job", ["100x1000000000000 -o h.escpos", "4000000x1000000000000 -o h.eller"]
)
def test_a_job_that_cannot_finish_is_refused(eller, job):
    assert " GB" in eller(f"generate {job}", 2).err
    assert not list(Path().iterdir())
