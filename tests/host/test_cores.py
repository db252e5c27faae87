"""A maze made on several cores is the same to the byte."""

import threading
from pathlib import Path

import pytest

from eller_host import generate, jit, model, save
from eller_host.sources import kernel
from rig.mazes import Watching, file_bytes, packed


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(jit, "_WORTH_COMPILING", 0)
    monkeypatch.setattr(model, "_BLOCK_BYTES", 300)
    monkeypatch.setattr(model, "_CHECKPOINT_ROWS", 5)
    for name, value in (("_HEAD_START_CELLS", 2000), ("_CHUNK_CELLS", 1), ("_CHUNK_ROWS", 40)):
        monkeypatch.setattr(kernel, name, value)


@pytest.mark.parametrize("jobs", [2, 5])
@pytest.mark.parametrize(
    ("join", "drop", "seams"),
    [(0, 0, "hold"), (0.586, 0.391, "mend"), (0.6, 0.4, "mend"), (1 / 256, 1, "never mend")],
)
def test_the_same_rows_whether_or_not_the_guesses_hold(tmp_path, jobs, join, drop, seams):
    maze = generate(301, 2003, 7, join, drop, jobs=jobs)
    cursor = maze.cursor()
    rows = b"".join(iter(lambda: cursor.read(13), b""))
    assert rows == packed(generate(301, 2003, 7, join, drop))
    least, most = {"hold": (0, 0), "mend": (1, 1500), "never mend": (0, 0)}[seams]
    assert least <= cursor.remade <= most
    save(maze, tmp_path / "maze.eller")
    assert (tmp_path / "maze.eller").read_bytes() == file_bytes(tmp_path, 301, 2003, 7, join, drop)


def rows_made(monkeypatch, *recipe):
    """Return the shares of a maze's rows that its reader's thread and its workers make."""
    made, make = {True: [], False: []}, kernel.make_rows

    def counted(maze, most):
        rows = make(maze, most)
        made[threading.current_thread() is threading.main_thread()].append(len(rows))
        return rows

    monkeypatch.setattr(kernel, "make_rows", counted)
    with generate(*recipe, jobs=2) as maze:
        size = len(packed(maze))
    return sum(made[True]) / size, sum(made[False]) / size


@pytest.mark.parametrize("recipe", [(4001, 200, 7, 0.6, 0.4), (2001, 1000, 7, 0.01, 0.99)])
def test_few_rows_are_guessed_when_the_seams_would_not_close(monkeypatch, recipe):
    monkeypatch.setattr(kernel, "_HEAD_START_CELLS", 80_000)
    own, guessed = rows_made(monkeypatch, *recipe)
    assert own == 1 and guessed <= 0.3


@pytest.mark.parametrize("recipe", [(301, 20_000, 7), (301, 40_000, 7, 0.6, 0.4)])
def test_the_workers_make_most_of_a_tall_maze(monkeypatch, recipe):
    own, guessed = rows_made(monkeypatch, *recipe)
    assert own < 0.15 and guessed <= 1.05


def test_guessing_stops_for_a_while_when_the_chunks_are_all_wrong(monkeypatch):
    monkeypatch.setattr(kernel, "_MOST_CHUNK_BYTES", 76 * 48)  # Seams take about that many rows.
    maze = generate(301, 20_000, 7, 0.6, 0.4, jobs=2)
    cursor = maze.cursor()
    assert b"".join(iter(lambda: cursor.read(99), b"")) == packed(
        generate(301, 20_000, 7, 0.6, 0.4)
    )
    assert 0 < cursor.remade < 20_000 / 2


def test_a_core_is_left_for_mending_a_seam(monkeypatch):
    maze, under_way = generate(301, 20_000, 7, 0.6, 0.4, jobs=3), set()
    cursor = maze.cursor()
    mend = cursor._true_piece
    monkeypatch.setattr(
        cursor, "_true_piece", lambda *at: under_way.add(len(cursor._chunks)) or mend(*at)
    )
    while cursor.read(99):
        pass
    assert max(under_way) == 2


def test_a_checkpoint_at_any_row():
    many, one = generate(301, 500, 7, jobs=3).cursor(), generate(301, 500, 7).cursor()
    while one.y < 497:
        assert (many.read(7), many.checkpoint()) == (one.read(7), one.checkpoint())


def test_an_endless_maze_closes_and_its_workers_stop(tmp_path):
    before = set(threading.enumerate())
    with generate(301, None, 7, jobs=3) as maze:
        finish = Watching(lambda done: done > 200_000 and maze.finish())
        save(maze, tmp_path / "maze.eller", reporter=finish)
        workers = set(threading.enumerate()) - before
    assert (tmp_path / "maze.eller").read_bytes() == file_bytes(tmp_path, 301, maze.height, 7)
    for worker in workers:
        worker.join(20)
    assert workers and not any(worker.is_alive() for worker in workers)


def test_resuming_from_the_middle_of_a_piece(eller):
    whole = file_bytes(Path(), 301, 2003, 7)
    Path("m.eller").write_bytes(whole[:30_123])
    eller("resume m.eller --local --jobs 3")
    assert Path("m.eller").read_bytes() == whole
