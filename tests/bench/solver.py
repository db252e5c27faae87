"""Solving: this PC by whole commands, and the emulated Pico with its flash cache"""

import io
import os
import re
import tempfile
from contextlib import redirect_stdout

from eller.solver import memory_needed
from eller_host import generate, render
from rig import chips
from rig.board import PROMPT, source_files
from rig.image import official_image
from rig.pico import Pico

from .pc import measure
from .pico import THUMB, TIMED, flashed
from .report import missed, report

# A short maze in the bands of a tall one takes the same time for each cell.
TALL_BANDS = "import eller.solver\neller.solver._band_rows = lambda *_: {}\n"
MAKE_ONCE = "while not maze.done: maze.step(band)"


def run():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        on_the_pc()
        os.chdir("/")
    if not chips.available():
        missed.append(f"the Pico's solver ({chips.HOW})")
        return
    limits()
    waits()
    printed_whole()


def on_the_pc():
    for recipe, most_times in (
        ("10000x100000", 2.5),
        ("10000x10000", 2.5),
        ("10000x10000 --no-winding", 2.5),
        ("80x1000000", None),
    ):
        measure(f"generate {recipe} --seed 1 -o maze.eller --force", runs=1)
        verified, _ = measure("verify maze.eller", runs=2)
        seconds, megabytes = measure("solve maze.eller", runs=2)
        note = f"{seconds:.1f} s"
        report(f"solve {recipe}", seconds / verified, "x verify", most=most_times, note=note)
        report("", megabytes, "MB", most=130)
    crop = "generate 10000x30000 --seed 1 --solution --crop 0,9000,99x99 -o crop.png --force"
    one, two = (measure(f"{crop} --jobs {jobs}", runs=2)[0] for jobs in (1, 2))
    report("a solved crop on two cores", one / two, "x one core", note=f"{two:.1f} s")


def without_cache(**options):
    """The quicker emulator, where speed is not the point."""
    return Pico.flashed(base=official_image(), **options)


def tallest(pico, width):
    """The height that a refusal names, once the board has shown that it can start on it."""
    height = int(re.search(r"(\d+) such rows fit", pico.type(f"maze {width}x{2**40} solution"))[1])
    pico.usb.sent += b"maze %dx%d solution\r" % (width, height)
    pico.expect(b"solving: ")
    pico.usb.sent += b"\x1b"
    pico.expect(b"stopped\r\n" + PROMPT)
    return height


def limits():
    pico = without_cache().boot()
    for width, least in ((1000, 20_000), (80, 1_000_000)):
        note = f"{width}x{least} takes {memory_needed(width // 4, least):,} bytes"
        report(f"a Pico solves, at width {width}", tallest(pico, width), "rows", least, note=note)
    source = without_cache(files=source_files()).boot()
    report("  from source, at width 1000", tallest(source, 1000), "rows", 20_000)


def waits():
    for width, height, band_rows, winding in (
        (1000, 4230, 141, ""),
        (80, 40_000, 1000, ""),
        (1000, 4230, 141, "no-winding"),
    ):
        maze = f"maze, band = Maze({width}, {height}, 1, winding={not winding}), bytearray(4096)\n"
        once = flashed().python(THUMB + maze + TIMED.format(work=MAKE_ONCE))
        pico = flashed(files={"boot.py": TALL_BANDS.format(band_rows).encode()}).boot()
        began = pico.seconds
        pico.usb.sent += f"maze {width}x{height} seed=1 {winding} solution\r".encode()
        pico.expect(b"+--+")
        wait, name = pico.seconds - began, f"to the first line, width {width} {winding}"
        report(name, wait / once, "x making it", most=4, note=f"{wait:.1f} s")


def printed_whole(width=1000, height=1620):
    """Over twice the 800,000 cells that a Pico could hold."""
    with redirect_stdout(io.TextIOWrapper(on_the_pc := io.BytesIO())):
        render(generate(width, height, 1), style="blocks", solution=True)
        expected = on_the_pc.getvalue().replace(b"\n", b"\r\n")
    pico = without_cache().boot()
    pico.usb.sent += b"maze %dx%d seed=1 blocks solution\r" % (width, height)
    pico.expect(b"#S")
    began = pico.seconds
    pico.until(lambda: pico.usb.received.endswith(PROMPT), 300)
    if not pico.usb.received.startswith(expected[2:]):
        missed.append(f"{width}x{height} is not printed with the PC's solution")
    rate = width * height / (pico.seconds - began)
    report(f"printing {width}x{height}, solved", rate, "cells/s", note="with no cache model")
