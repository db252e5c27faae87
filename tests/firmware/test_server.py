"""The firmware's server under CPython: what a person types, and what a program asks."""

import re
import socket
from base64 import b64encode
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eller import Maze
from eller.draw.digits import write_digits
from eller.draw.text import write_maze
from eller.server import protocol
from eller.server.heap import Heap
from eller.server.link import Link
from eller.server.loop import Server
from eller.server.part import Part
from eller_host.link.frames import Decoder, encode_request
from eller_host.link.simulated import SimLink, SimPort
from rig import oracle
from rig.mazes import ROOT


def board():
    port = SimPort()
    port.read(999)
    return port


def talk(port, data):
    port.write(data)
    return b"".join(iter(lambda: port.read(1 << 20), b""))


def ask(port, words):
    return Decoder().feed(talk(port, encode_request(words)))


def blocks(text):
    return re.findall(r"^#[# SE+]+", text.decode(), re.MULTILINE)


@pytest.mark.parametrize(
    "keys",
    [
        b"maze 9x4 seed=7 blocks\r",
        b"maze 9x4 seed=7 style=blocks\n",
        b"  MAZE 9X4\tBlocks SEED=7\r\n",
        b"maze 9x55\x7f\x084 \x1b[Aseed=7\x1b[1;5C blocks\r",
        b"nonsense\x03maze 9x4 seed=7 blocks\r",
    ],
)
def test_any_terminal_will_do(keys):
    text = talk(board(), keys)
    assert [[" #".index(tile) for tile in line] for line in blocks(text)] == oracle.maze_grid(
        9, 4, 7
    )
    assert text.count(b"eller> ") == 1
    assert b"seed=7" in text.lower().splitlines()[0]  # the echo


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("frobnicate", "unknown command"),
        ("maze", "WIDTHxHEIGHT"),
        ("maze 0x5", "width"),
        ("maze 5xq", "height"),
        ("maze 5x5 join=2", "join"),
        ("maze 5x5 drop=nan", "drop"),
        ("maze 5x5 colour=red", "unknown option"),
        ("maze 400001x2", "widest that fits is 400000"),
        ("maze 2000x20000 solution", "too big to solve"),
        ("maze 5xinf solution", "endless"),
        ("maze" + " a" * 150, "too many words"),
        ("maze " + "9" * 900, "too long"),
    ],
)
def test_a_bad_command_gets_one_line_and_the_server_carries_on(line, cause):
    port = board()
    _, answer, prompt = talk(port, line.encode() + b"\r").decode().split("\r\n")
    assert answer.startswith("error: ") and cause in answer and prompt == "eller> "
    assert b"widest: 400000 columns here, or 800000 with" in talk(port, b"info\r")


def test_commands_typed_ahead_all_run():
    text = talk(board(), b"maze 30x30 seed=1\r\nmaze 2x2 seed=2\r\nhelp\r\n")
    assert b"maze 30x30 seed=1\r\neller> maze 2x2" in text and b"this text" in text


def test_any_key_closes_an_endless_maze_and_escape_stops_a_long_one():
    text = talk(board(), b"maze 20xinf seed=5 blocks ends\r\nq")
    height = int(re.search(rb"maze 20x(\d+) seed=5\r\neller> $", text)[1])
    assert blocks(text) == blocks(talk(board(), b"maze 20x%d seed=5 blocks ends\r" % height))
    assert talk(board(), b"maze 20x999999999\r\x1b").endswith(b"stopped\r\neller> ")


def test_escape_stops_the_solver_before_a_line_is_drawn():
    assert b"+" not in (text := talk(board(), b"maze 300x300 solution\r\x1b"))
    assert text.endswith(b"stopped\r\neller> ")


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (9, 1), (4, 4), (30, 15), (150, 70)])
def test_the_solution_is_the_searchs(size):
    width, height = size
    lines = blocks(talk(board(), b"maze %dx%d seed=2 blocks solution\r" % size))
    cells = oracle.path(oracle.maze_grid(width, height, 2), (0, 0), (width - 1, height - 1))
    drawn = {(y, x) for y, line in enumerate(lines) for x, tile in enumerate(line) if tile == "+"}
    assert drawn == oracle.path_tiles(cells)
    assert lines[0][1] + lines[-1][-2] == "SE"


@given(st.integers(1, 12) | st.integers(1, 600), st.integers(0, 700), st.integers(512, 600))
def test_text_and_digits_are_right_wherever_their_pieces_end(width, cells, room):
    height = 1 + cells // width
    grid, text = oracle.maze_grid(width, height, 3), memoryview(bytearray(room))
    blocks, digits = bytearray(), bytearray()
    write_maze(Maze(width, height, 3), text, blocks.extend, "blocks", False, None)
    assert blocks == b"".join(bytes(b" #"[tile] for tile in line) + b"\r\n" for line in grid)

    def digit(x, y):
        return b"%x" % (
            grid[y - 1][x] + 2 * grid[y][x + 1] + 4 * grid[y + 1][x] + 8 * grid[y][x - 1]
        )

    grid[0][1] = grid[-1][-2] = 0
    above = bytearray(b"\xff" * ((width + 3) // 4))
    write_digits(Maze(width, height, 3), text, digits.extend, above, True)
    assert digits == b"".join(
        b"".join(digit(x, y) for x in range(1, 2 * width, 2)) + b"\r\n"
        for y in range(1, 2 * height, 2)
    )


def test_a_host_takes_over_from_an_endless_maze():
    port = board()
    port.write(b"maze 20xinf\r")
    assert [frame.kind for frame in ask(port, "hello 1")] == [protocol.HELLO]


def test_a_board_starts_when_writes_go_nowhere_as_on_micropython_1_23(monkeypatch):
    poll = SimpleNamespace(register=lambda *_: None, ipoll=lambda _: ())
    monkeypatch.setattr(
        "eller.server.link.select", SimpleNamespace(poll=lambda: poll, POLLIN=1, POLLOUT=4)
    )
    attempts = []
    link = Link(0, SimpleNamespace(write=lambda data: attempts.append(data) or 0), 0)
    Server([link], Heap()).start()
    assert 0 < len(attempts) < 9


def test_half_a_request_holds_nothing_up():
    port = board()
    ask(port, "open 12 8 3 7 150 100 0")
    request = encode_request("send 12 0 99")
    assert talk(port, request[:10]) == b""
    assert Decoder().feed(talk(port, request[10:]))[0].payload == b"".join(
        oracle.rows(8, 3, 7, **oracle.PLAIN)
    )


def test_a_flood_on_one_link_leaves_the_other_its_turns():
    flooded, terminal = board(), board()
    server = Server([flooded.link, terminal.link], Heap())
    flooded.write(b"x" * 100_000)
    terminal.write(b"help\r")
    assert server.serve() and b"this text" in terminal.read(999) and flooded.link.waiting


def test_an_unexpected_error_is_one_line_and_is_survived():
    port = board()
    screen = Part()
    screen.commands, screen.tick = lambda: [("bug", "", lambda _: {}[7])], lambda: 1 // 0
    server = Server([port.link], Heap(), lambda _: [screen])
    server.start()
    port.write(b"bug\rhelp\r")
    while server.serve():
        assert server.tick() > 0
    text = port.read(9999)
    assert b"bug\r\nerror: KeyError(7)\r\neller> " in text and b"this text" in text
    assert text.count(b"error: ZeroDivisionError") == 1


@pytest.mark.parametrize("line", [b"maze 4x2 seed=1", b"maze 90x90", b"help", b"oops", b"m", b""])
@pytest.mark.parametrize("lag", [1, 40, 10_000])
def test_a_terminal_that_echoes_leaves_the_board_silent(line, lag):
    """Its driver sends all back, with CR and LF each as a new line, `lag` bytes at a time."""
    port, said = board(), b""
    port.write(line + b"\r")
    while data := port.read(lag):
        said += data
        port.write(data.replace(b"\r", b"\n"))
        assert len(said) < 200_000
    assert said.count(b"echo on?") == 1
    if lag > 1000 and line == b"maze 4x2 seed=1":
        assert said.count(b"+--+--+--+--+") == 2
    assert ask(port, "hello 1")[-1].kind == protocol.HELLO


def test_a_command_can_be_repeated():
    assert talk(board(), b"maze 4x2 seed=1\r" * 3).count(b"+--+--+--+--+") == 6


def test_a_long_paste_of_one_command_is_all_run():
    assert talk(board(), b"info\r" * 200).count(b"widest") == 200


@pytest.mark.parametrize("words", [b"4000000x2", b"2000x20000 solution", b"390000x2 join=7"])
def test_a_refused_maze_takes_no_memory(words):
    port = board()
    ask(port, "open 5 8 3 7 150 100 0")
    assert b"error" in talk(port, b"maze " + words + b"\r")
    assert ask(port, "send 5 0 9")[0].kind == protocol.DATA


def test_the_manuals_exchange_is_what_the_board_says():
    turns = re.findall(
        r"^host +(.*)\nboard +(.*)", (ROOT / "docs/protocol.md").read_text("utf-8"), re.M
    )
    port = board()
    (greeting,) = Decoder().feed(talk(port, turns[0][0].encode() + b"\n"))
    assert chr(greeting.kind) == turns[0][1] and len(turns) == 3
    for request, answer in turns[1:]:
        assert talk(port, request.encode() + b"\n") == bytes.fromhex(answer)


def test_a_request_on_another_link_stops_a_forgotten_maze():
    terminal, program = board(), board()
    server = Server([terminal.link, program.link], Heap(99))
    terminal.write(b"maze 20xinf\r")
    program.write(encode_request("hello 1"))
    server.serve()
    assert terminal.read(9999).endswith(b"stopped\r\neller> ")
    assert Decoder().feed(program.read(999))[0].kind == protocol.HELLO


def test_narrow_rows_share_a_frame_and_wide_ones_span_several():
    port = board()
    ask(port, "open 5 8 100 7 150 100 0")
    (frame,) = ask(port, "send 5 0 9999")
    assert frame == (protocol.DATA, 5, 0, b"".join(oracle.rows(8, 100, 7, **oracle.PLAIN)))
    ask(port, "open 6 20000 1 7 150 100 0")
    assert [frame.position for frame in ask(port, "send 6 0 9999") if frame.payload] == [
        0,
        2048,
        4096,
    ]
    assert ask(port, "send 5 0 10")[0].kind == protocol.LOST


def test_slices_bring_the_openings_that_lie_behind_them():
    port, (row, _) = board(), oracle.rows(40, 2, 3, join=256, drop=0)
    ask(port, "slide 5 40 2 3 256 0 0 8")
    *plain, last = frames = ask(port, "send 5 0 10")
    (late,), data = last.late_and_data()
    assert [frame.position for frame in frames] == [0, 2, 4, 6, 8] and last.kind == protocol.SLICE
    bits = int.from_bytes(b"".join(frame.payload for frame in plain) + data, "little")
    assert bits ^ int.from_bytes(row, "little") == 2 << 2 * late
    for columns in (3, -4, 4100):
        assert ask(port, f"slide 6 40 2 3 256 0 0 {columns}")[0].kind == protocol.REFUSED


@pytest.mark.parametrize("state", [b"\x01\x00", b"\x02\x00", b"\x00\x60", b"\0\0\0"])
def test_a_bad_checkpoint_never_reaches_the_kernel(state):
    port = board()
    ask(port, "open 1 6 9 7 150 100 3")
    assert ask(port, "send 1 6 10")[0].kind == protocol.LOST
    assert ask(port, f"load 1 3 0 {b64encode(state).decode()}")[0].kind == protocol.REFUSED
    assert ask(port, "send 1 6 10")[0].kind == protocol.LOST


NUMBERS = st.sampled_from([-1, 0, 1, 2, 3, 8, 256, 257, 2**32, 10**320, "x", "Bg==", "="]).map(str)
REQUESTS = st.builds(
    lambda verb, words: encode_request(verb, *words),
    st.sampled_from(
        [
            "hello",
            "open 1",
            "open 1 8 3 1 1 1",
            "slide 1 8 3 1 1 1 0",
            "load 1",
            "load 1 1 0",
            "send 1",
            "",
        ]
    ),
    st.lists(NUMBERS, max_size=6),
)
TYPED = st.sampled_from([b"maze ", b"3x", b"3 ", b"inf ", b"join=", b"1e999", b"solution", b"\r"])


@given(st.lists(st.binary(max_size=600) | REQUESTS | TYPED, max_size=12))
def test_no_bytes_stop_the_server(pieces):
    port = board()
    port.write(b"".join(pieces) + b"\n\n")
    assert ask(port, "hello 77")[-1][:2] == (protocol.HELLO, 77)


@given(
    st.lists(st.binary(max_size=40) | st.just(protocol.MAGIC + b"D\xff\x07")), st.integers(1, 99)
)
def test_the_decoder_finds_every_frame_among_any_bytes(noises, piece):
    data = bytearray()
    for number, noise in enumerate(noises):
        data += noise
        protocol.write_frames(data.extend, protocol.DATA, 1, number, noise)
    decoder = Decoder()
    frames = [f for at in range(0, len(data), piece) for f in decoder.feed(data[at : at + piece])]
    assert [(frame.position, frame.payload) for frame in frames] == list(enumerate(noises))


def test_the_tcp_board_outlives_its_clients(eller):
    sim = eller.start("sim --tcp 0")
    try:
        url, port = re.search(r"socket://\S+:(\d+)", sim.stdout.readline().decode()).group(0, 1)
        with socket.create_connection(("127.0.0.1", int(port))) as terminal:
            terminal.sendall(b"maze 80xinf\r")
            assert b"+--+" in terminal.makefile("rb").read(5000)
        assert "widest: 400000" in eller(f"send info --port {url}").out
        assert "unknown command" in eller(f"send dance --port {url}", 2).err
        assert eller(f"stream 9x9 --seed 1 --port {url}").out == eller("generate 9x9 --seed 1").out
        assert "cannot listen" in eller(f"sim --tcp {port}", 2).err
    finally:
        sim.kill()
        sim.communicate()


def test_a_part_that_keeps_failing_is_reported_once_and_starves_no_other():
    class Counter(Part):
        turns = 0

        def tick(self):
            self.turns += 1
            return 5

    said = []
    server = Server([SimLink(lambda: b"", said.append)], Heap())
    server.parts = [Part(), Counter(), Part()]  # The base class's tick raises an error.
    assert [server.tick() for _ in range(3)] == [5] * 3 and server.parts[1].turns == 3
    assert b"".join(said).count(b"error: ") == 2
