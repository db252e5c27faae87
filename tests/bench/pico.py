"""Emulated boards, by their own clocks, with the USB wire and flash cache modelled"""

from pathlib import Path

from eller_host.link.streamed import widest
from rig import chips
from rig.board import source_files
from rig.image import further_images, official_image
from rig.pico import CYCLES_A_SECOND, WITHOUT_THUMB, Pico

from .report import missed, report

TIMED = """
import time
began = time.ticks_us()
{work}
print(time.ticks_diff(time.ticks_us(), began) / 1e6)
"""
KERNEL = "for _ in range(5): maze.step(band)"  # eight rows each
THUMB = "from eller import Maze\n"
MAZE = "maze, band = Maze(1000, None, 1), bytearray(2000)\n"


def flashed(board="pico", **options):
    return chips.Chip.flashed(board, base=official_image(), **options)


def streamed(board, width, height):
    """Cells a second, from the real client's greeting to its last row."""
    began = board.seconds
    for _ in board.stream(width, height).bands():
        pass
    return width * height / (board.seconds - began)


def typed(board, words, height):
    """Cells a second at the terminal, once the code for these words has been loaded."""
    board.type(f"maze 1x1 {words}")
    began = board.seconds
    board.type(f"maze 40x{height} seed=1 {words}")
    return 40 * height / (board.seconds - began)


def seconds_to_first_byte(board):
    """From the request for the widest maze, which needs a restart."""
    link = board.connection()
    width = widest(link.greet())
    began = board.seconds
    link.request("slide", 5, width, 2, 1, 150, 100, 0, 4096)
    link.reply(5)
    link.request("send", 5, 0, 1)
    assert link.reply(5).payload
    return board.seconds - began


def run():
    if not chips.available():
        missed.append(f"the Pico's figures ({chips.HOW})")
        return
    print(f"  on {official_image().name}")
    speeds()
    limits()


def speeds():
    def speed(name, rate, least=None):
        report(name, rate, "cells/s", least, note=f"{rate / baseline:.1f} x the baseline")

    source = Path(__file__).with_name("baseline.py").read_text()
    baseline = 4000 / flashed().python(source + TIMED.format(work="for _ in rows(1000, 4): pass"))
    report("baseline: linked lists, bytecode", baseline, "cells/s")
    for name, prelude, most in (("viper", WITHOUT_THUMB, 255), ("Thumb", THUMB, 80)):
        kernel = 40_000 / flashed().python(prelude + MAZE + TIMED.format(work=KERNEL))
        speed(f"{name} kernel, width 1000", kernel)
        report("", CYCLES_A_SECOND / kernel, "cycles a cell", most=most)

    rows = "maze = Maze(1000, 40, 1, braid={})\n" + TIMED.format(work="for _ in maze: pass")
    plain, braid = (flashed().python(THUMB + rows.format(share)) for share in (0, 1))
    report("a whole braid's rows alone", braid / plain, "x the time", most=2)

    for width, least, fast_least in ((1000, 800_000, 2_100_000), (100_000, 800_000, None)):
        # New boards, because one that has been working may have to restart to make room.
        pico, two_cores = flashed().boot(), flashed(extra="CORES = 2").boot()
        fast = flashed("pico-fast").boot()
        one = streamed(pico, width, 3_000_000 // width)
        speed(f"streamed, width {width:,}", one, least)
        speed("  on two cores", streamed(two_cores, width, 5_000_000 // width), round(1.5 * one))
        speed("  on pico-fast", streamed(fast, width, 7_000_000 // width), fast_least)
    speed("streamed, width 32", streamed(pico, 32, 50_000), 400_000)
    speed("text, width 40", typed(pico, "", 6000), 65_000)
    speed("  a whole braid", typed(pico, "braid=1", 2000), 25_000)
    speed("digits, width 40", typed(pico, "digits", 20_000), 250_000)
    speed("  a whole braid", typed(pico, "digits braid=1", 2000), 35_000)
    speed("streamed, width 800,000", streamed(pico, 800_000, 3))


def limits():
    pico_2 = next((image for image in further_images() if "PICO2." in image.name), None)
    if not pico_2:
        missed.append("the Pico 2 (it needs `make pico-image`)")
    for name, board, least, most_seconds in (
        ("pico", flashed(), 800_000, 1),
        ("pico-uart", Pico.flashed("pico-uart", base=official_image()), None, 1),  # no cache
        ("pico-fast", flashed("pico-fast"), None, 1),
        ("pico, from source", flashed(files=source_files()), None, None),
        *([("Pico 2", chips.Chip.flashed(base=pico_2), 1_800_000, 1)] if pico_2 else []),
    ):
        board.expect(b"type help")
        report(f"{name}: power-up to prompt", board.seconds, "s")
        report("  widest streamed", widest(board.connection().greet()), "columns", least)
        report("  to its first byte", seconds_to_first_byte(board), "s", most=most_seconds)
