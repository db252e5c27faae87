"""What every source promises."""

from concurrent.futures import ThreadPoolExecutor
from itertools import zip_longest

import numpy as np
import pytest

import eller_host
from eller.server import protocol
from eller_host import EllerError, generate, open_maze, render, save, solve, stream
from eller_host.link.connection import Connection
from eller_host.link.frames import Decoder
from rig import oracle
from rig.mazes import Packed, Watching, file_bytes, packed

RECIPE = (21, 40, 7)
ROWS = list(oracle.rows(*RECIPE))


@pytest.fixture(params=["generated", "streamed", ".eller", ".txt", "a user's own"])
def maze(request, tmp_path):
    if request.param.startswith("."):
        render(generate(*RECIPE), tmp_path / f"maze{request.param}")
        source = open_maze(tmp_path / f"maze{request.param}")
    elif request.param == "streamed":
        source = stream(*RECIPE, port="sim")
    elif request.param == "generated":
        source = generate(*RECIPE)
    else:
        source = Packed(21, b"".join(ROWS))
    source.band_rows = 3
    with source:
        yield source


@pytest.mark.parametrize("first", [0, 1, 7, 39, 40, 99])
def test_a_range_is_like_a_slice(maze, first):
    for stop in (0, 1, 7, 8, 39, 40, 41, 10**15, None):
        bands = list(maze.bands(first, stop))
        assert all(bands) and b"".join(bands) == b"".join(ROWS[first:stop])


@pytest.mark.parametrize("span", [(-1, None), (0, -1)])
def test_a_negative_row_is_refused(maze, span):
    with pytest.raises(EllerError, match="from 0"):
        list(maze.bands(*span))


def test_interleaved_passes_do_not_disturb_each_other(maze):
    one, other = zip(*zip_longest(maze.bands(), maze.bands(5), fillvalue=b""), strict=True)
    assert (b"".join(one), b"".join(other)) == (b"".join(ROWS), b"".join(ROWS[5:]))
    assert getattr(maze, "repairs", 0) == 0


def test_threads_can_share_it(maze):
    with ThreadPoolExecutor(4) as threads:
        passes = list(threads.map(lambda first: b"".join(maze.bands(first)), range(12)))
    assert passes == [b"".join(ROWS[first:]) for first in range(12)]


def test_progress_goes_to_the_reporter_alone(maze, capsys):
    done = []
    solve(maze, reporter=Watching(done.append))
    assert 21 * 40 in done and capsys.readouterr() == ("", "")


@pytest.mark.parametrize("make", [generate, lambda *recipe: stream(*recipe, port="sim")])
@pytest.mark.parametrize("read_the_last", [False, True])
def test_a_maze_closed_by_hand_is_saved_whole(make, read_the_last, tmp_path):
    maze = make(20, None, 1)
    cursor = maze.cursor()
    while cursor.y < 50:
        cursor.read(50 - cursor.y)
    maze.finish()
    if read_the_last:
        cursor.read(1)
    save(maze, tmp_path / "maze.eller")
    assert (tmp_path / "maze.eller").read_bytes() == file_bytes(tmp_path, 20, 51, 1)


def test_a_maze_is_closed_after_its_furthest_pass():
    maze = generate(20, None, 1)
    maze.band_rows = 4
    behind = maze.bands()
    rows = next(behind)
    list(maze.bands(0, 30))
    maze.finish()
    assert rows + b"".join(behind) == packed(maze) == b"".join(oracle.rows(20, 31, 1))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("m.pdf", {"solution": True}),
        ("m.txt", {"farthest": True}),
        ("m.png", {"crop": (0, 0, 9, 3)}),
    ],
)
def test_a_drawing_streams_its_maze_once(tmp_path, monkeypatch, name, options):
    verbs, request = [], Connection.request
    monkeypatch.setattr(Connection, "request", lambda *a: verbs.append(a[1]) or request(*a))
    render(stream(*RECIPE, port="sim"), tmp_path / name, **options)
    assert verbs.count("open") == 1 and [path.name for path in tmp_path.iterdir()] == [name]


def test_numpy_numbers_will_do_as_arguments(tmp_path):
    def results(whole, real):
        maze = generate(whole(700), whole(500), whole(7), real(0.5), real(0.5))
        crop, start = [whole(n) for n in (3, 4, 20, 9)], (whole(5), whole(6))
        path = tmp_path / f"{whole.__name__}.pbm"
        render(maze, path, crop=crop, start=start, solution=True, cell=whole(3), wall=whole(1))
        rows = b"".join(maze.bands(whole(2), whole(9)))
        return path.read_bytes(), rows, solve(maze, np.array(start)).start

    assert results(np.int16, np.float32) == results(np.uint64, np.float64) == results(int, float)


def test_a_window_below_a_maze_that_was_just_closed_is_refused():
    maze = generate(20, None, 1)
    list(maze.bands(0, 50))
    maze.finish()
    with pytest.raises(EllerError, match="20x51"):
        maze.window(0, 48, 4, 8)


@pytest.mark.parametrize("name", ["verify", "solve", "info", "render", "to_array", "save"])
def test_a_path_in_place_of_a_maze_is_named(name):
    paths = ["in.eller", "out.eller"] if name == "save" else ["in.eller"]
    with pytest.raises(EllerError, match=r"open_maze\('in.eller'\)"):
        getattr(eller_host, name)(*paths)


@pytest.mark.parametrize(
    ("kind", "payload", "cause"),
    [
        (protocol.DATA, b"\xfe\xff" * 3, "a loop closes"),
        (protocol.SLICE, b"\x01\x07\0\0\x54", "opens cell 7,0 out of turn"),
    ],
)
def test_wrong_rows_in_sound_frames_are_refused(monkeypatch, kind, payload, cause):
    reply = Connection.reply

    def wrong(connection, tag):
        frame = reply(connection, tag)
        return frame._replace(kind=kind, payload=payload) if frame.kind == protocol.DATA else frame

    monkeypatch.setattr(Connection, "reply", wrong)
    with pytest.raises(eller_host.NotPerfect, match=cause):
        packed(stream(8, 3, 7, port="sim"))


def test_a_corrupt_length_does_not_make_the_reader_wait_for_that_much():
    decoder = Decoder()
    assert decoder.feed(b"\xe1\x7eD\xff\xff" + bytes(20)) == []
    assert decoder.wanted < protocol.MAX_PAYLOAD


def test_no_cores_are_too_few():
    with pytest.raises(EllerError, match="1 or more"):
        generate(5, 5, jobs=0)
