"""`eller sim --board`: its command, its server and its stand-ins, with no browser."""

import json
import re
import signal
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest

from eller import Maze
from eller.printer import receipt
from eller_host.provision import boardfile
from eller_host.simulator.edges.printer import Printer
from eller_host.simulator.layouts import controls
from eller_host.simulator.presses import Presses
from rig import oracle
from rig.printer import tiles_on
from rig.simulated import Simulated


class Running:
    """The command, and what its page would do."""

    def __init__(self, eller, words):
        self.process = eller.start(f"sim --no-open {words}")
        self.address = urlsplit(self.process.stdout.readline().decode().strip())
        self.progress, self.text, self.picture = {}, "", b""
        self.until(lambda: "eller> " in self.text)

    def ask(self, name, method="GET", body=None, token=None, **headers):
        with closing(HTTPConnection(self.address.netloc, timeout=30)) as connection:
            connection.request(method, (token or self.address.path) + name, body, headers)
            answer = connection.getresponse()
            return answer.status, answer.read()

    def news(self):
        query = "&".join(f"{name}={count}" for name, count in self.progress.items())
        line, _, picture = self.ask(f"news?{query}")[1].partition(b"\n")
        news = json.loads(line)
        self.progress, self.text = news["progress"], self.text + news["text"]
        self.picture = picture or self.picture

    def until(self, condition):
        for _ in range(500):
            if condition():
                return
            self.news()
        raise AssertionError(self.text[-500:])

    def type(self, line, ending="eller> "):
        self.text = ""
        self.ask("type", "POST", line.encode())
        self.until(lambda: ending in self.text)
        return self.text

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        _, errors = self.process.communicate(timeout=30)
        assert b"Traceback" not in errors, errors
        return self.process.returncode


@pytest.fixture
def start(eller):
    started = []
    yield lambda words: started.append(Running(eller, words)) or started[-1]
    for one in started:
        one.process.kill()
        one.process.communicate()


@pytest.mark.parametrize("name", boardfile.stock_boards())
def test_every_shipped_board_starts_and_has_all_its_controls_on_the_page(name, tmp_path):
    wiring = boardfile.load(name).settings
    board = Simulated(wiring, tmp_path).boot()
    board.run(0.5)
    said = board.type("info")
    assert "eller_board.py" not in said and "missing (" not in said
    assert ("screen: scroll" in said) == ("PANEL" in wiring)
    assert "PANEL" not in wiring or len(np.unique(board.wired.panel.picture())) > 1

    buttons, stick = controls(wiring).values()
    pins = [button["pin"] for button in buttons] + (
        stick["pins"] + [stick["press"]] if stick else []
    )
    wired = {*wiring.get("BUTTONS", {}).values(), *wiring.get("JOYSTICK", {}).values()}
    assert set(pins) | {None} == wired | {wiring.get("PRINTER", {}).get("button"), None}
    assert len({button["key"] for button in buttons}) == len(buttons)


def test_the_stand_ins_are_the_boards_alone(simulate):
    one, other = simulate("pimoroni-display"), simulate("pimoroni-display")
    one.press(12)
    assert (one.showing()[0], other.showing()[0]) == ("puzzle", "scroll")
    assert "machine" not in sys.modules and not hasattr(sys.modules["time"], "ticks_ms")


@pytest.mark.parametrize(
    "text", ["PANEL = 'ssd1306'\nSIZE = (9, 9)", "SPEEED = 3", "PANEL = 'x", "import os", None]
)
def test_a_bad_board_file_gets_the_message_that_install_gives(eller, text):
    if text:
        Path("mine.py").write_text(text)
    message = eller("sim --board mine.py", 2).err
    assert "mine.py" in message and message == eller("install --board mine.py --port none", 2).err


def test_flags_that_need_a_page_say_so(eller):
    assert "--board NAME for a page, or --tcp PORT" in eller("sim", 2).err
    assert "add --board" in eller("sim --tcp 0 --flash kept", 2).err
    Path("kept").write_text("mine")
    assert "is a file" in eller("sim --board pico --flash kept", 2).err


def test_only_its_own_address_is_answered_and_only_its_own_buttons_are_pressed(start):
    Path("<b>.py").write_text(boardfile.load("waveshare-oled-1.3").text + "START = 'puzzle'")
    sim = start("--board <b>.py")
    status, page = sim.ask("")
    assert status == 200 and sim.address.hostname == "127.0.0.1" and b"<b>" not in page
    for method, name in (("GET", ""), ("GET", "news"), ("POST", "type"), ("POST", "press?pin=15")):
        assert sim.ask(name, method, b"mode\r", token="/wrong/")[0] == 403
        assert sim.ask(name, method, b"mode\r", Host="maze.invalid")[0] == 403
    for name in ("press?pin=9", "press?pin=15,x", "press", "reset"):
        assert sim.ask(name, "POST")[0] == 404
    assert sim.ask("type", "POST", b"mode\r" * 1000)[0] == 400
    assert sim.ask("main.js")[0] == 404
    assert "screen: puzzle" in sim.type("info\r")
    assert sim.stop() == 0


def test_tcp_reaches_the_same_board_and_a_folder_keeps_its_settings(start, eller):
    sim = start("--board ssd1306-128x64 --tcp 0 --flash kept/here")
    url = re.search(r"socket://\S+", sim.process.stdout.readline().decode())[0]
    for words in ("set rotate 180", "pattern"):
        eller(f"send {words} --port {url}")
    assert "screen: pattern" in sim.type("info\r")
    sim.until(lambda: sim.picture[:3] == sim.picture[-3:] == b"\xff" * 3)  # its border
    pattern = sim.picture
    assert eller(f"stream 9x9 --seed 1 --port {url}").out == eller("generate 9x9 --seed 1").out
    sim.until(lambda: any(sim.picture) and not any(sim.picture[:3000]))  # the words "streaming"
    sim.until(lambda: sim.picture == pattern)

    assert "+--+--+" in sim.type("maze 9xinf\r", "+--+--+")  # which does not lock the client out
    assert eller(f"stream 9x9 --seed 1 --port {url}").out == eller("generate 9x9 --seed 1").out
    assert "another simulator is using" in eller("sim --board sh1106 --flash kept/here", 2).err
    assert sim.stop() == 0
    assert "rotate     180" in start("--board sh1106 --flash kept/here").type("set\r")
    assert "rotate     0" in start("--board sh1106").type("set\r")


def test_presses_that_take_no_time_all_count(simulate):
    screen = simulate("pimoroni-display", "START = 'play'")
    for words in ("new seed=1 join=1 drop=1", "up"):
        screen.pico.type(words)
    pins, presses = screen.wiring["JOYSTICK"], Presses(screen.pico.wired.machine.grounded)
    for way in ("right", "right", "left", "right", "right"):
        presses.add({pins[way]}, True)
        presses.add({pins[way]}, False)
    for _ in range(100):
        presses.apply(screen.pico.seconds)
        screen.pico.step(0.008)
    assert "at 3,0, 5 steps" in screen.pico.type("info")


@pytest.mark.parametrize("extra", ["'rx': 5", "'busy': 6"])
def test_the_receipt_grows_into_the_maze(tmp_path, extra):
    wiring = boardfile.parse("mine", f"PRINTER = {{'tx': 4, {extra}}}").settings
    board = Simulated(wiring, tmp_path).boot()
    paper, lengths = board.wired.printer.paper, set()
    board.type("print 24x3 seed=7")
    while "done" not in board.type("info"):
        board.run(0.2)
        lengths.add(len(paper))
        assert board.seconds < 30
    dots = np.unpackbits(np.frombuffer(paper, np.uint8)).reshape(-1, 384)
    expected = oracle.maze_grid(24, 3, 7)
    expected[0][1] = expected[-1][-2] = 0
    assert len(lengths) > 5 and tiles_on(dots, 24, 3) == expected
    assert dots[60:].any() and not dots[-120:].any()  # the caption, and paper to tear off


def test_the_printer_takes_commands_in_any_pieces():
    maze, whole, bit_by_bit = Maze(9, 2, 1), Printer(), Printer()
    pieces = receipt.pieces(maze, (row.bits for row in maze), maze.__str__)
    data = b"".join(bytes(piece) for piece, _ in pieces)
    whole.write(data)
    for byte in data:
        bit_by_bit.write(bytes((byte,)))
    assert whole.paper == bit_by_bit.paper and len(whole.paper) > 48 * 80
