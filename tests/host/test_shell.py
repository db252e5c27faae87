"""What a POSIX system can do to the command: odd files, signals and closed streams."""

import os
import signal
import stat
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from eller_host import EllerError, delivery, open_maze, verify
from rig.mazes import file_bytes

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
each_kind = pytest.mark.parametrize("name", ["m.eller", "m.png"])


@each_kind
@pytest.mark.parametrize("kind", ["pipe", "device", "loop"])
def test_force_replaces_only_a_regular_file(eller, name, kind):
    if kind == "pipe":
        os.mkfifo(name)
    else:
        os.symlink(os.devnull if kind == "device" else name, name)
    before = os.lstat(name)
    for words in (f"generate 5x5 --force -o {name}", f"resume {name} --local"):
        assert {"loop": "symbolic links"}.get(kind, "pipe or a device") in eller(words, 2).err
    assert (os.listdir(), os.lstat(name).st_ino) == ([name], before.st_ino)


@each_kind
def test_force_keeps_a_files_mode_and_a_link_to_it(eller, name):
    Path("mine").write_text("mine")
    os.chmod("mine", 0o640)
    os.symlink("mine", name)
    eller(f"generate 5x5 --force -o {name}")
    assert stat.S_IMODE(os.stat("mine").st_mode) == 0o640 and Path("mine").read_bytes()[0] == 0x89


@pytest.mark.parametrize("old", [None, b"the old maze"])
def test_a_disk_with_no_room_at_all_changes_nothing(eller, old):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    if old:
        Path("m.eller").write_bytes(old)
    assert (
        "cannot write" in eller.process("generate 9x9 -o m.eller --force", 2, preexec_fn=limit).err
    )
    assert [path.read_bytes() for path in Path().iterdir()] == ([old] if old else [])


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize(
    "words", ["generate 9000x90000 -o m.pbm", "stream 999x99999 --port sim --solution"]
)
def test_a_signal_leaves_no_temporary_files(eller, monkeypatch, tmp_path, name, words):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    process = eller.start(words)
    while not any(path.suffix in (".part", ".eller") for path in tmp_path.rglob("*")):
        assert process.poll() is None
        time.sleep(0.01)
    time.sleep(0.1)
    process.send_signal(getattr(signal, name))
    assert b"Traceback" not in process.communicate()[1]
    assert (process.returncode, os.listdir()) == (-getattr(signal, name), [])


@pytest.mark.parametrize(
    ("words", "closed", "status", "said"),
    [
        ("generate 5x5 --seed 1", 1, 2, "eller: standard output is closed\n"),
        ("boards", 1, 2, "eller: standard output is closed\n"),
        ("generate 5x5 --seed 1 -o m.txt", 1, 0, "m.txt: 5x5, seed 1\n"),
        ("verify -", 0, 2, "eller: standard input is closed\n"),
        ("generate 0x5", 2, 2, ""),
    ],
)
def test_a_closed_stream(eller, words, closed, status, said):
    done = eller.process(words, status, preexec_fn=lambda: os.close(closed))
    assert (done.out, done.err) == ("", said)


def test_ctrl_c_while_the_command_loads(tmp_path):
    (tmp_path / "serial.py").write_text("raise KeyboardInterrupt")
    done = subprocess.run([sys.executable, "-m", "eller_host"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (2, b"eller: interrupted\n")


def test_a_pipe_that_claims_to_be_seekable_as_on_windows(tmp_path, monkeypatch):
    import io

    class Pipe(io.BufferedReader):
        def seekable(self):
            return True

    out, into = os.pipe()
    os.write(into, file_bytes(tmp_path, 9, 9, 1))
    os.close(into)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(io.FileIO(out))))
    with open_maze("-") as maze:
        verify(maze)
        assert maze.height == 9


def test_a_stream_whose_picture_fails_keeps_its_rows_and_they_are_not_replaced(eller, monkeypatch):
    def fail(*_):
        raise EllerError("no room for the picture")

    monkeypatch.setattr(delivery, "marked_view", fail)
    words = "stream 20x9 --seed 1 --port sim -o m.png --force"
    assert "kept in m.png.eller" in eller(words, 2).err
    assert "m.png.eller is in the way" in eller(words, 2).err
    assert Path("m.png.eller").read_bytes() == file_bytes(Path(), 20, 9, 1)


def test_a_terminal_gets_a_bar_that_is_taken_away_at_the_end(eller):
    ours, theirs = os.openpty()
    line = [*eller.line, "generate", "300xinf", "--seed", "1", "-o", "m.eller"]
    with subprocess.Popen(line, stderr=theirs, env={**os.environ, "TERM": "xterm"}) as process:
        os.close(theirs)
        shown = b""
        while b"a second" not in shown:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):  # how Linux ends a terminal's output
            while more := os.read(ours, 4096):
                shown += more
    os.close(ours)
    hide_cursor, show_cursor = b"\x1b[?25l", b"\x1b[?25h"
    assert process.returncode == 0 and shown.rindex(show_cursor) > shown.rindex(hide_cursor)
    assert b"seed 1" in shown.splitlines()[-1]
