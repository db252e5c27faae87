"""The viewer's server, command and one-file page, with no browser. tests/browser has the rest."""

import io
import json
import re
import socket
import threading
import time
import zipfile
from base64 import b64decode
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hatchling.builders.wheel import WheelBuilder
from PIL import Image

from eller_host import (
    BadMaze,
    EllerError,
    generate,
    open_maze,
    render,
    resume,
    save,
    stream,
    verify,
)
from eller_host.link.connection import Connection
from eller_host.progress import SILENT, Meter
from eller_host.viewer import server
from eller_host.viewer.scenes import FileScene, LiveScene, Scene
from eller_host.viewer.server import Viewer
from rig import oracle
from rig.mazes import ROOT, Packed, packed


@pytest.fixture
def serve():
    with ExitStack() as cleanup:

        def start(maze, name="maze"):
            viewer = Viewer(Scene(maze, name))
            cleanup.enter_context(viewer.serving())
            return viewer

        yield start


def request(viewer, path, method="GET", **headers):
    connection = HTTPConnection(*viewer.server_address, timeout=60)
    connection.request(method, path.replace("TOKEN", viewer.token), headers=headers)
    return connection


def get(viewer, path, **options):
    with closing(request(viewer, path, **options)) as connection:
        response = connection.getresponse()
        return response.status, response.read()


def answer(viewer, question):
    return json.loads(get(viewer, f"/TOKEN/{question}")[1].splitlines()[-1])


class Stuck(Packed):
    """Its rows never come, so work on it ends only if it is stopped."""

    def __init__(self):
        super().__init__(4, bytes(4))
        self.begun, self.stopped = threading.Event(), threading.Event()

    def metered(self, label, first=0, stop=None, reporter=None):
        self.begun.set()
        try:
            while True:
                Meter(label, 16, 0, reporter).add(1)
                time.sleep(0.005)
        finally:
            self.stopped.set()


class Counted(Packed):
    passes = 0

    def bands(self, first=0, stop=None):
        self.passes += 1
        return super().bands(first, stop)


def test_only_its_own_address_is_answered(serve):
    viewer, other = serve(generate(9, 9, 1)), serve(generate(9, 9, 1))
    host, port = viewer.server_address
    assert host == "127.0.0.1" and len(viewer.token) > 20 and viewer.token != other.token
    assert get(viewer, "/TOKEN/")[0] == 200
    assert get(viewer, "/TOKEN/", Host=f"localhost:{port}")[0] == 200
    for path in ("/", "/state", "/TOKEN", "/TOKENx/", f"/{other.token}/", "/%C3%A9/"):
        assert get(viewer, path)[0] == 403
    for name in (f"maze.invalid:{port}", "127.0.0.1", ""):
        assert get(viewer, "/TOKEN/state", Host=name)[0] == 403
    for path in ("main.js", "../server.py", "page/index.html"):
        assert get(viewer, f"/TOKEN/{path}")[0] == 404
    assert get(viewer, "/TOKEN/state", method="POST")[0] == 501


def test_tiles_are_the_maze_and_no_more(serve):
    viewer, rows = serve(generate(262, 3, 1)), list(oracle.rows(262, 3, 1))
    assert get(viewer, "/TOKEN/tile?at=0,0") == (200, b"".join(row[:64] for row in rows))
    assert get(viewer, "/TOKEN/tile?at=1,0") == (200, b"".join(row[64:] for row in rows))
    for place in ("2,0", "0,1", "-1,0", "0", "0,x", "9" * 5000 + ",0"):
        status, why = get(viewer, f"/TOKEN/tile?at={place}")
        assert status == 422 and re.search(b"not all inside|two whole numbers", why)


@pytest.mark.parametrize(("coloured", "passes"), [(False, 3), (True, 2)])
def test_a_solution_reads_the_maze_unless_its_colours_are_known(serve, coloured, passes):
    maze, tiles = Counted(30, packed(generate(30, 20, 1))), oracle.maze_grid(30, 20, 1)
    viewer = serve(maze)
    get(viewer, "/TOKEN/")
    assert maze.passes == 0
    if coloured:
        answer(viewer, "distances?start=0,0")
    for start, finish in (((0, 0), (29, 19)), ((0, 0), (7, 7)), ((3, 4), (3, 4))):
        found = answer(viewer, "solution?start={},{}&finish={},{}".format(*start, *finish))
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(oracle.path(tiles, start, finish))]
        ways = [(-1, 0), (0, 1), (1, 0), (0, -1)]
        assert [ways[move] for move in b64decode(found["result"]["moves"])] == steps
    assert maze.passes == passes
    assert "outside the maze" in answer(viewer, "solution?start=0,0&finish=30,0")["problem"]
    assert "outside the maze" in answer(viewer, "distances?start=0,20")["problem"]


@pytest.mark.parametrize("height", [2**40, None])
def test_a_vast_maze_is_not_solved(serve, height):
    viewer = serve(generate(4_000_000, height, 1))
    for question in ("farthest", "distances?start=0,0", "solution?start=0,0&finish=1,1"):
        assert "too big" in answer(viewer, question)["problem"]


@pytest.mark.parametrize("question", ["tile?at=0,0", "distances?start=0,0", "farthest"])
def test_hanging_up_stops_the_work(serve, capfd, question):
    maze = Stuck()
    with closing(request(serve(maze), f"/TOKEN/{question}")):
        assert maze.begun.wait(60) and not maze.stopped.wait(0.15)
    assert maze.stopped.wait(60)
    assert capfd.readouterr().err == ""


def test_a_tile_that_takes_too_long_is_given_up(serve, monkeypatch):
    monkeypatch.setattr(server, "_TILE_SECONDS", 0.1)
    status, why = get(serve(Stuck()), "/TOKEN/tile?at=0,0")
    assert status == 422 and b"takes over 0.1 seconds" in why


def test_a_live_maze_never_shows_the_file_that_it_replaces(tmp_path):
    path, maze = tmp_path / "maze.eller", stream(30, 20, 1, port="sim")
    save(generate(30, 20, 2), path)
    with closing(LiveScene(maze, str(path), "maze", str, SILENT)) as scene:
        assert scene.state().rows == 0
        with pytest.raises(EllerError, match="no rows"):
            scene.tile(0, 0, SILENT)
        with pytest.raises(EllerError, match="still arriving"):
            scene.whole()
        save(maze, path, force=True, reporter=scene)
        assert scene.tile(0, 0, SILENT).rows == b"".join(oracle.rows(30, 20, 1))
        scene.end()
        assert not scene.state().growing and packed(scene.whole()) == packed(maze)


def test_a_row_that_arrives_slowly_is_no_stopped_board(tmp_path, monkeypatch):
    clock, problems, reply = SimpleNamespace(now=0), [], Connection.reply
    clock.monotonic = lambda: clock.now

    def a_second_later(connection, tag):
        clock.now += 1
        problems.append(scene.state().problem)
        return reply(connection, tag)

    monkeypatch.setattr(Connection, "reply", a_second_later)
    for module in ("viewer.scenes", "link.streamed"):
        monkeypatch.setattr(f"eller_host.{module}.time", clock)
    maze = stream(60_000, 1, 1, port="sim")
    with closing(LiveScene(maze, str(tmp_path / "maze.eller"), "maze", str, SILENT)) as scene:
        maze.cursor().read(1)
        assert len(problems) > 5 and not any(problems)
        clock.now += 4
        assert "stopped sending" in scene.state().problem


def checked(scene):
    while (state := scene.state()).checking:
        time.sleep(0.005)
    return state


def flipped(data, *places):
    return bytes(byte ^ (at in places) for at, byte in enumerate(data))


@pytest.mark.parametrize(
    ("spoil", "lost"),
    [  # A block is 40 rows, in a little over 4,000 bytes.
        (lambda data: flipped(data, 5000), [(40, 80)]),
        (lambda data: flipped(data, 100, 5000, 13_000, 30_000), [(0, 80), (120, 160), (280, 300)]),
        (lambda data: flipped(data, 5000)[:-9000], [(40, 80)]),
        (lambda data: data[:9000] + data[9010:], [(80, 280)]),
        (lambda data: data[:9000], []),
        (lambda data: data + b"more", []),
    ],
)
def test_a_broken_file_gets_the_words_of_verify(tmp_path, spoil, lost):
    path, notes = tmp_path / "maze.eller", []
    save(generate(400, 300, 3), path)
    path.write_bytes(spoil(path.read_bytes()))
    with open_maze(path) as maze, pytest.raises(BadMaze) as verdict:
        verify(maze)
    with closing(Scene(open_maze(path), "maze", str, SimpleNamespace(note=notes.append))) as scene:
        state = checked(scene)
    assert [state.problem] == notes == [str(verdict.value)]
    assert list(state.lost) == lost and not state.whole


def test_a_file_that_is_replaced_is_solved_afresh_once_the_page_is_loaded(tmp_path):
    path = tmp_path / "maze.txt"
    render(generate(9, 9, 1), path)
    with closing(FileScene(str(path), partial(open_maze, path), "maze", str, SILENT)) as scene:
        viewer = Viewer(scene)
        with viewer.serving():
            for size, seed in ((9, 1), (12, 2)):
                facts = re.search(rb'id="facts".*?>(.*?)</script>', get(viewer, "/TOKEN/")[1])[1]
                version = json.loads(facts)["state"]["version"]
                assert answer(viewer, "state")["version"] == version
                moves = answer(viewer, "solution?start=0,0&finish=8,8")["result"]["moves"]
                way = oracle.path(oracle.maze_grid(size, size, seed), (0, 0), (8, 8))
                assert len(b64decode(moves)) == len(way) - 1
                render(generate(size + 3, size + 3, seed + 1), path, force=True)
                assert answer(viewer, "state")["version"] != version


def test_a_stream_that_broke_is_whole_once_it_is_resumed(tmp_path):
    path, maze = tmp_path / "maze.eller", stream(400, 100, 1, port="sim")
    with closing(LiveScene(maze, str(path), "maze", str, SILENT)) as scene:
        save(maze, path, reporter=scene)
        path.write_bytes(path.read_bytes()[:5000])
        scene.end(EllerError("unplugged"))
        assert scene.renewed() is scene and "unplugged" in checked(scene).problem
        resume(path)
        state = checked(scene.renewed())
        assert (state.rows, state.whole, state.problem) == (100, True, "")


@pytest.mark.parametrize("marks", [{"solution": True}, {"crop": (0, 0, 9, 5)}])
def test_a_small_page_holds_the_picture_that_a_png_would(tmp_path, marks):
    for name in ("maze.html", "maze.png"):
        render(generate(9, 7, 1), tmp_path / name, colors={"wall": "navy"}, **marks)
    held = re.search(
        'src="data:image/png;base64,(.*?)"', (tmp_path / "maze.html").read_text("utf-8")
    )[1]
    with Image.open(io.BytesIO(b64decode(held))) as one, Image.open(tmp_path / "maze.png") as other:
        assert np.array_equal(one.convert("RGB"), other.convert("RGB"))


def test_a_name_cannot_end_its_element(serve):
    name = "</script><!-- rows -->$script\udcff"
    page = get(serve(generate(9, 9, 1), name), "/TOKEN/")[1].decode()
    assert json.loads(re.search('id="facts".*?>(.*?)</script>', page)[1])["name"] == name


def test_a_page_is_its_rows_and_little_else(tmp_path):
    maze = generate(1001, 700, 1)
    render(maze, tmp_path / "maze.html")
    page = (tmp_path / "maze.html").read_text("utf-8")
    rows = re.search('id="rows".*?>(.*?)</script>', page)[1]
    assert b64decode(rows, validate=True) == packed(maze)
    assert len(page) - len(rows) < 100_000 and not re.search("https?:|src=|^import ", page, re.M)


def test_a_board_makes_the_same_page(eller):
    eller("stream 30x20 --seed 1 --port sim -o streamed.html")
    eller("generate 30x20 --seed 1 -o made.html")
    assert Path("streamed.html").read_bytes() == Path("made.html").read_bytes()


def test_the_page_ships_in_the_wheel(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    folder = ROOT / "host_tools/eller_host/viewer/page"
    wanted = {f"eller_host/viewer/page/{path.name}" for path in folder.iterdir()}
    with zipfile.ZipFile(wheel) as archive:
        assert wanted and wanted <= set(archive.namelist())


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("view missing.eller", "missing.eller is neither a file nor a size"),
        ("view 0x5", "width"),
        ("view --port sim", "give a file, or a size"),
        ("view --port 0x5", "width"),
        ("view 4000001x5", "width"),
        ("view kept.eller", "stops inside its header|not an .eller file"),
        ("view kept.eller --seed 1", "--seed needs a size like 40x20, not kept.eller"),
        ("view kept.eller --port sim", "--port needs a size"),
        ("view 5x5 -o new.eller", "--output is for a maze from a board: add --port"),
        ("view 5x5 --nth 2", "--nth is for a file"),
        ("view 5x5 --port sim -o new.png", "in an .eller file, not in new.png"),
        ("view 5x5 --port sim -o kept.eller", "add --force"),
        ("view 1000000x5 --port sim -o kept.eller --force", "too wide for this board"),
        ("generate 20000x20000 -o new.html", "a page of 133 MB.*--crop"),
        ("generate 9x9 --crop 1,1,5x5 --solution -o new.html", "only the crop"),
    ],
)
def test_what_cannot_be_shown_is_refused_and_nothing_is_lost(eller, words, why):
    Path("kept.eller").write_text("mine")
    done = eller(words, status=2)
    assert re.search(why, done.err) and done.out == ""
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("kept.eller", "mine")]


@pytest.mark.parametrize("flag", ["", "--no-open"])
def test_the_address_is_printed_and_opened(eller, monkeypatch, flag):
    opened = []

    def interrupt(*_):
        deadline = time.monotonic() + (0.2 if flag else 60)
        while not opened and time.monotonic() < deadline:
            time.sleep(0.01)

    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("eller_host.cli.view.run_until_ctrl_c", interrupt)
    (address,) = eller(f"view 40x20 {flag}").out.splitlines()
    assert opened == ([] if flag else [address])
    port = int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/[\w-]+/", address)[1])
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
