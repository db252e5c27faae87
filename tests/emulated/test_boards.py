"""Every model and MicroPython version that there is an image for, and the second core."""

import subprocess
import sys

import pytest

from eller_host import generate
from eller_host.link import selftest
from eller_host.link.streamed import Streamed, widest
from rig.board import firmware_files
from rig.chips import on_rp2350js
from rig.image import further_images, minor_version, official_image
from rig.mazes import assert_continues, packed
from rig.pico import Pico

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("image")]


def self_test(board, monkeypatch):
    monkeypatch.setattr(selftest, "time", SleepOn(board))
    return list(selftest.examine(board.connection()))


class SleepOn:
    """The `time` module, by the board's clock."""

    def __init__(self, board):
        self._board = board

    def monotonic(self):
        return self._board.seconds

    def sleep(self, seconds):
        self._board.usb.reading = False
        self._board.run(seconds)
        self._board.usb.reading = True


@pytest.mark.parametrize("base", [None, *further_images()], ids=lambda path: path and path.stem)
def test_an_image_boots_and_passes_the_self_test(base, monkeypatch):
    is_pico_2 = base and "PICO2" in base.name
    board = on_rp2350js(base=base) if is_pico_2 else Pico.flashed(base=base).boot()
    results = self_test(board, monkeypatch)
    assert [result.verdict for result in results[4:]] == ["ok"] * 5, results


def test_a_spoiled_kernel_fails_the_self_test():
    # One shift of the hash: by 15 in place of 16. The mazes stay perfect.
    path = "lib/eller/core/thumb.mpy"
    spoiled = {path: firmware_files()[path].replace(b"\x16\x0c", b"\xd6\x0b", 1)}
    for result in selftest.examine(Pico.flashed(files=spoiled).boot().connection()):
        if result.name == "kernel":
            break
    assert result.verdict == "FAIL" and "not the maze" in result.text


@pytest.mark.parametrize(
    "base",
    [
        None,
        *(path for path in further_images() if path.stem == "RPI_PICO2"),
    ],
    ids=lambda path: path and path.stem,
)
def test_two_cores_make_the_same_mazes(base):
    board = on_rp2350js("pico-fast", base=base)
    for width, height, columns in ((7, 1500, 0), (1000, 100, 0), (40_000, 3, 0), (900, 3, 64)):
        maze, start = board.stream(width, height), generate(width, height, 1)
        maze.slice_columns = columns
        assert packed(maze) == packed(start)
        if width <= 1000:
            assert_continues(maze, start, 2)
        assert maze.repairs == 0


@pytest.mark.parametrize(
    "base", [path for path in further_images() if "PICO-" in path.name], ids=lambda path: path.stem
)
def test_the_second_core_is_used_from_1_25_on(base):
    greeting = on_rp2350js("pico-fast", base=base).connection().greet()
    assert greeting["cores"] == ("1" if minor_version(base) < 25 else "2")


@pytest.fixture
def board(image):
    if minor_version(image) < 25:
        pytest.skip("the second core needs MicroPython 1.25")
    return on_rp2350js("pico-fast")


def in_mid_stream(board):
    link = board.connection()
    link.window = 16384  # What is asked for takes time to emulate, even if it is never read.
    Streamed(link, 1000, None, 1).cursor().read(1)
    board.until(lambda: board.second_core_busy, 0.1)


def test_ctrl_c_a_soft_reset_and_mpremote_stop_the_second_core(board):
    in_mid_stream(board)
    board.usb.sent += b"\x03"
    board.expect(b"KeyboardInterrupt")
    board.expect(b">>> ")
    assert not board.second_core_busy and board.hertz == 125e6

    in_mid_stream(board)  # which wakes it by a soft reset
    assert board.hertz == 200e6
    board.usb.sent += b"\x03\x03\x04"
    board.expect(b"KeyboardInterrupt")
    in_mid_stream(board)
    with board.serving() as url:
        line = [sys.executable, "-m", "mpremote", "connect", url, "eval", "6*7"]
        assert subprocess.check_output(line, timeout=300).strip() == b"42"
    assert not board.second_core_busy
    assert packed(board.stream(500, 90)) == packed(generate(500, 90, 1))


def test_the_second_core_rests_when_the_host_does_and_goes_on_after(board):
    link = board.connection()
    link.window = 8192  # so that the board is left with rows that nobody has asked for
    maze = Streamed(link, 4000, 60, 1, None, None)
    cursor = maze.cursor()
    rows = cursor.read(1)
    board.run(0.6)
    assert not board.second_core_busy
    rows += b"".join(iter(lambda: cursor.read(99), b""))
    assert rows == packed(generate(4000, 60, 1)) and maze.repairs == 0


def test_a_heap_with_no_room_for_the_threads_stack_does_not_lose_the_second_core(board):
    made = board.python("""
        from eller.core.recipe import checked
        from eller.server.cores import TwoCoreFeed
        from eller.server.heap import Heap
        def uses_core_1(feed):
            while not feed.next_piece():
                pass
            running = feed._running
            feed.pause()
            return running
        first, second = (TwoCoreFeed((999, None), checked(1), Heap(50_000), 0) for _ in "12")
        filler = [None] * 120
        try:
            for index in range(120):
                filler[index] = bytearray(2000)
        except MemoryError:
            filler[index // 2] = None
        used = [uses_core_1(first)]
        filler.clear()
        print(used + [uses_core_1(second)])
    """)
    assert made == [False, True]


def test_the_widest_maze_has_both_cores_and_the_clock_after_its_restart():
    board = on_rp2350js("pico-fast", base=official_image())
    in_mid_stream(board)
    link = board.connection()
    link.request("slide", 5, widest(link.greet()), 2, 1, 150, 100, 0, 4096)
    link.reply(5)
    link.request("send", 5, 0, 8192)
    assert link.reply(5).payload and board.second_core_busy and board.hertz == 200e6
