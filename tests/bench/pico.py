"""An emulated Pico at 125 MHz, by its own clock"""

from pathlib import Path

from rig.pico import CYCLES_A_SECOND, WITHOUT_THUMB, Pico

from .report import report

TIMED = """
import time
began = time.ticks_us()
{work}
print(time.ticks_diff(time.ticks_us(), began) / 1e6)
"""
KERNEL = "for _ in range(5): maze.step(band)"  # eight rows each
MAZE = "maze, band = Maze(1000, None, 1), bytearray(2000)\n"


def run():
    def speed(name, cells, seconds, least=None):
        rate = cells / seconds
        report(name, rate, "cells/s", least, note=f"{rate / baseline:.1f} x the baseline")

    source = Path(__file__).with_name("baseline.py").read_text()
    baseline = 4000 / Pico().python(source + TIMED.format(work="for _ in rows(1000, 4): pass"))
    report("baseline: linked lists, bytecode", baseline, "cells/s")
    for name, prelude, most in (
        ("viper", WITHOUT_THUMB, 250),
        ("Thumb", "from eller import Maze\n", 110),
    ):
        seconds = Pico.flashed().python(prelude + MAZE + TIMED.format(work=KERNEL))
        speed(f"{name} kernel, width 1000", 40_000, seconds)
        report(
            f"{name} kernel, width 1000",
            seconds * CYCLES_A_SECOND / 40_000,
            "cycles a cell",
            most=most,
        )

    pico = Pico.flashed().boot()
    for width, height, least in ((1000, 600, 800_000), (100_000, 6, 800_000), (32, 8000, 400_000)):
        began = pico.seconds
        for _ in pico.stream(width, height).bands():
            pass
        speed(f"streamed, width {width:,}", width * height, pico.seconds - began, least)
    began = pico.seconds
    pico.type("maze 40x400 seed=1")
    speed("text, width 40", 40 * 400, pico.seconds - began, 50_000)
    report("widest maze", int(pico.connection().greet()["widest"]), "columns", 400_000)
