"""The image from `eller uf2`, on real MicroPython on an emulated RP2040."""

import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from eller.server import protocol
from eller_host import generate, open_maze, resume, save, stream, verify
from eller_host.link.streamed import Streamed
from rig import oracle
from rig.board import PROMPT
from rig.image import minor_version
from rig.mazes import ROOT, WINDING_SIZES, file_bytes, packed
from rig.panels import ATTACH
from rig.pico import Pico


@pytest.fixture
def pico(image):
    return Pico.flashed().boot()


def widest(pico, kind="widest"):
    return int(pico.connection().greet()[kind])


@pytest.mark.slow
def test_the_record_run(pico, image, eller):
    with pico.serving() as url:
        said = eller(f"stream maxx2 --seed 1 --port {url} -o m.eller").err
    width = int(re.search(r"m.eller: (\d+)x2", said)[1])
    assert width >= 800_000 or minor_version(image) == 23  # Its heap is smaller.
    assert Path("m.eller").read_bytes() == file_bytes(Path(), width, 2, 1)
    assert "The Raspberry Pi Pico with RP2040 sent" in said and "recovered" not in said


@pytest.mark.slow
def test_a_set_as_wide_as_the_maze_gets_its_late_opening(pico):
    maze = Streamed(pico.connection(), 500_000, 2, 1, 1, 0)
    assert packed(maze) == packed(generate(500_000, 2, 1, 1, 0)) and maze.repairs == 0


@pytest.mark.slow
def test_the_example_client_takes_a_maze_in_slices(pico, eller):
    with pico.serving() as url:
        line = [sys.executable, ROOT / "host_tools/examples/receive.py", url, "500000", "3", "7"]
        digits = subprocess.check_output(line, text=True, timeout=300)
    assert digits == eller("generate 500000x3 --seed 7 --style digits").out


def test_the_widest_whole_rows(pico, tmp_path):
    maze = pico.stream(widest(pico), 1)
    save(maze, tmp_path / "wide.eller")
    with open_maze(tmp_path / "wide.eller") as stored:
        verify(stored)
    assert (tmp_path / "wide.eller").read_bytes() == file_bytes(tmp_path, maze.width, 1, 1)
    assert maze.repairs == 0 and maze.width > 360_000


@pytest.mark.slow
def test_a_resume_of_sliced_rows(pico, tmp_path, monkeypatch):
    monkeypatch.setattr(Streamed, "slice_columns", 4096)
    whole = file_bytes(tmp_path, 40_000, 2, 1)
    (tmp_path / "wide.eller").write_bytes(whole[: len(whole) * 3 // 4])
    maze = resume(tmp_path / "wide.eller", lambda *recipe: Streamed(pico.connection(), *recipe))
    assert (tmp_path / "wide.eller").read_bytes() == whole and maze.repairs == 0


def test_the_library_guards_memory_where_viper_would_not(image):
    refusals = Pico.flashed().python("""
        from eller import Maze
        maze, text, refusals = Maze(8, 5, 1), b"constant", []
        for misuse in ("step(text)", "step('text')", "restore(1, b'')", "seed = 2"):
            try:
                exec("maze." + misuse)
            except Exception as error:
                refusals.append(type(error).__name__)
        maze.height = 2
        print(refusals + [text, [bytes(row.bits) for row in maze]])
    """)
    assert refusals[:4] == ["TypeError", "TypeError", "ValueError", "AttributeError"]
    assert refusals[4:] == [b"constant", list(oracle.rows(8, 2, 1))]


def test_rows_are_made_with_the_heap_locked(image):
    rows = Pico.flashed().python("""
        import micropython
        from eller import Maze
        def count(maze, band):
            rows, reused = 0, maze.reused_rows()
            micropython.heap_lock()
            try:
                while band and not maze.done:
                    rows += maze.step(band)
                for row in reused:
                    rows += row.wall_west(0)
            finally:
                micropython.heap_unlock()
            return rows
        wide, narrow, third = Maze(20_000, 2, 1), Maze(9, 700, 1), Maze(9, 4, 1, braid=1)
        band = bytearray(5000)
        print([count(wide, band), count(narrow, band), count(third, None)])
    """)
    assert rows == [2, 700, 4]


def test_rows_are_numbered_past_32_bits(image):
    rows = Pico.flashed().python("""
        from eller import Maze
        late = Maze(9, 2**32 + 2, 1)
        late.restore(2**32 - 2, bytes(3))
        print([row.y - 2**32 for row in late])
    """)
    assert rows == [-2, -1, 0, 1]


def test_the_terminal(pico, eller):
    assert "solution" in pico.type("HELP")
    most = int(re.search(r"kernel: thumb\nwidest: (\d+) .*\npanel: none", pico.type("info"))[1])
    assert pico.type(f"maze {most + 1}x2") == f"error: too wide: the widest that fits is {most}\n"
    for line in ("x" * 700, "maze 3x3 join=nan", "maze 3x3 seed=" + "9" * 300, "\xe9\0"):
        assert re.fullmatch("error: .*\n", pico.type(line))
    on_the_pc = eller("generate 30x15 --seed 4294967295 --join 0.7 --drop 0.3 --solution").out
    assert pico.type("maze 30x15 seed=4294967295 join=0.7 drop=0.3 solution").startswith(on_the_pc)

    pico.usb.sent += b"maze 30xinf seed=7\r\n"
    pico.until(lambda: len(pico.usb.received) > 5000)
    pico.usb.sent += b" "
    *lines, footer, _ = pico.expect(PROMPT).decode().splitlines()[1:]
    assert lines == eller(f"generate {footer.split()[1]} --seed 7").out.splitlines()
    modules = pico.interrupt_and_evaluate("list(__import__('sys').modules)")
    assert "eller.server" in modules and "eller.screen" not in modules


def test_ctrl_c_is_served_within_50_ms_at_any_width(pico):
    pico.usb.sent += b"maze 360000x9\r"
    pico.run(0.15)
    began = pico.seconds
    pico.usb.sent += b"\x03"
    pico.expect(b"KeyboardInterrupt")
    assert pico.seconds - began < 0.05  # emulated time, so the same on every run
    assert packed(pico.stream(9, 9)) == packed(generate(9, 9, 1))  # which wakes it


@pytest.mark.slow
def test_a_reset_in_mid_stream_is_survived(pico):
    maze = pico.stream(1000, 200)
    cursor = maze.cursor()
    rows = cursor.read(5)
    pico.reset()
    while cursor.y < 200:
        rows += cursor.read(99)
    assert rows == packed(generate(1000, 200, 1)) and maze.repairs == 1


@pytest.mark.slow
def test_a_reader_that_stalls_for_a_minute_loses_nothing(pico, eller):
    def stall():
        pico.usb.reading = False
        pico.run(0.7)  # long enough for a short write
        pico.mcu.clock.tick(60e9)
        pico.run(0.1)
        pico.usb.reading = True

    pico.usb.sent += b"maze 40x60 seed=1\r"
    pico.until(lambda: len(pico.usb.received) > 500)
    stall()
    assert eller("generate 40x60 --seed 1").out in pico.expect(PROMPT).decode().replace("\r", "")
    maze = pico.stream(1000, 50)
    cursor = maze.cursor()
    rows = cursor.read(1)
    stall()
    while cursor.y < 50:
        rows += cursor.read(99)
    assert rows == packed(generate(1000, 50, 1)) and maze.repairs == 0


@pytest.mark.slow
def test_a_board_whose_host_has_gone_is_ready_for_the_next(pico):
    pico.stream(1000, None).cursor().read(1)
    pico.device.cdc.set_control_lines(dtr=False, rts=False)
    pico.run(0.5)
    pico.device.cdc.set_control_lines(dtr=True, rts=True)
    pico.run(0.05)
    pico.usb.received.clear()
    assert "widest" in pico.type("info")


@pytest.mark.slow
def test_an_endless_stream_is_closed_and_mpremote_breaks_into_another(pico, eller):
    with pico.serving() as url:
        process = eller.start(f"stream 80xinf --seed 1 --port {url} -o m.eller")
        while not Path("m.eller").exists() or Path("m.eller").stat().st_size < 5000:
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
        assert "perfect" in eller("verify m.eller").out

        with stream(30_000, port=url) as abandoned:
            abandoned.cursor().read(1)  # eight more rows are on their way
        line = [sys.executable, "-m", "mpremote", "connect", url, "eval", "6*7"]
        assert subprocess.check_output(line, timeout=120).strip() == b"42"


@pytest.mark.slow
def test_a_maze_arrives_over_the_uart_at_200_mhz(image, eller):
    pico = Pico.flashed("pico-uart", "CLOCK = 200_000_000").boot()
    with pico.serving(pico.uart) as url:
        done = eller.process(f"stream 700x40 --seed 1 --port {url} --baud 115200 -o m.eller")
        whole = Path("m.eller").read_bytes()
        Path("m.eller").write_bytes(whole[:5000])
        resumed = eller.process(f"resume m.eller --port {url}")
    assert Path("m.eller").read_bytes() == whole == file_bytes(Path(), 700, 40, 1)
    assert "recovered" not in done.err + resumed.err
    # The emulator takes the buses' clock for 125 MHz. It is 200, but 1.23 drops it to USB's 48.
    bus_mhz = 48 if pico.python("import sys; print(sys.implementation.version[1])") == 23 else 200
    assert pico.mcu.uart[0].baud_rate * bus_mhz / 125 == pytest.approx(115200, rel=0.01)


@pytest.mark.slow
def test_the_core_voltage_settles_before_the_clock_rises(image):
    pico, times = Pico.flashed("pico", "CLOCK = 200_000_000"), {}
    for name, address in (("voltage", 0x40064), ("clock", 0x40028)):
        block = pico.mcu.peripherals[address]

        def write(offset, value, name=name, write=block.write_uint32):
            if name == "voltage" or "voltage" in times:
                times.setdefault(name, pico.seconds)
            write(offset, value)

        block.write_uint32 = write
    pico.boot()
    assert times["clock"] - times["voltage"] >= 0.001


@pytest.mark.slow
@pytest.mark.parametrize("board", ["pico", "ssd1306-128x32"])
def test_the_widest_maze_still_fits_after_all_kinds_of_work(image, board):
    pico, draw = Pico.flashed(board), random.Random(1)
    panel = ATTACH[board](pico) if board in ATTACH else None
    most, most_sliding = widest(pico.boot()), widest(pico, "slide")
    most_typed = pico.widest_typed()
    for _ in range(2 if board == "pico" else 1):
        for line in draw.sample(["help", "info", "mode", "next", "maze 30x3 solution", "?!"], 3):
            assert "memory" not in pico.type(line)
        for verb, width, *columns in (
            ("open", draw.choice([9, 1500, 250_000])),
            ("slide", most_sliding, 4096),
            ("open", most),
        ):
            link = pico.connection()
            link.greet()
            link.request(verb, 5, width, 2, draw.getrandbits(32), 150, 100, 0, *columns)
            assert link.reply(5).kind == protocol.READY
        pico.usb.sent += b"maze %dx2\r" % most_typed
        pico.expect(b"+--+--+", 3)
        pico.usb.sent += b"\x1b"
        pico.expect(b"stopped\r\n" + PROMPT)
    if panel:  # It comes back by itself.
        scrolled = panel.scrolled
        pico.until(lambda: panel.scrolled > scrolled, 5)


def test_a_winding_maze_is_the_pcs(pico, eller):
    for flag in ("", " --no-winding"):
        words = "maze 40x25 seed=7" + flag.replace("--", "")
        assert pico.type(words) == eller(f"generate 40x25 --seed 7{flag}").out + words + "\n"
    chosen = pico.python(f"""
        from eller.core import recipe
        sizes = {WINDING_SIZES}
        print([[int(256 * share) for share in recipe.chances(*size, True)] for size in sizes])
    """)
    assert chosen == [
        list(generate(*size, winding=True).recipe.numbers()[1:]) for size in WINDING_SIZES
    ]
