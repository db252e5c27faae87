"""Emulated boards at 125 MHz, by their own clocks, with the USB wire modelled"""

from pathlib import Path

from eller_host.link.streamed import widest
from rig import chips
from rig.image import further_images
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


def streamed(board, width, height):
    """Cells a second, from the real client's greeting to its last row."""
    began = board.seconds
    for _ in board.stream(width, height).bands():
        pass
    return width * height / (board.seconds - began)


def run():
    def speed(name, cells, seconds, least=None):
        rate = cells / seconds
        report(name, rate, "cells/s", least, note=f"{rate / baseline:.1f} x the baseline")

    source = Path(__file__).with_name("baseline.py").read_text()
    baseline = 4000 / Pico().python(source + TIMED.format(work="for _ in rows(1000, 4): pass"))
    report("baseline: linked lists, bytecode", baseline, "cells/s")
    for name, prelude, most in (
        ("viper", WITHOUT_THUMB, 250),
        ("Thumb", THUMB, 85),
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
        speed(f"streamed, width {width:,}", streamed(pico, width, height), 1, least)
    began = pico.seconds
    pico.type("maze 40x400 seed=1")
    speed("text, width 40", 40 * 400, pico.seconds - began, 50_000)
    facts = pico.connection().greet()
    report("widest streamed", widest(facts), "columns", 800_000)
    report("widest in whole rows", int(facts["widest"]), "columns", 400_000)
    for board in ("pico-uart", "pico-fast"):
        facts = Pico.flashed(board).boot().connection().greet()
        report(f"{board}: widest streamed", widest(facts), "columns")
        report("  in whole rows", int(facts["widest"]), "columns")
    began = pico.seconds
    pico.stream(800_000, None).read(1)
    speed("streamed, width 800,000", 800_000, pico.seconds - began)

    pico_2 = next((image for image in further_images() if "PICO2." in image.name), None)
    if not (chips.available() and pico_2):
        missed.append(f"two cores and the Pico 2 (no Pico 2 image, or {chips.HOW})")
        return
    facts = chips.Chip.flashed(base=pico_2).boot().connection().greet()
    report("widest streamed, Pico 2", widest(facts), "columns", 1_800_000)
    report("widest in whole rows, Pico 2", int(facts["widest"]), "columns")
    kernel = 40_000 / chips.Chip.flashed().python(THUMB + MAZE + TIMED.format(work=KERNEL))
    report("rp2350js: Thumb kernel", kernel, "cells/s")
    boards = [chips.Chip.flashed(extra=f"CORES = {cores}").boot() for cores in (1, 2)]
    for width in (1000, 100_000):
        one, two = (streamed(board, width, 3_000_000 // width) for board in boards)
        report(f"rp2350js: one core, {width:,}", one, "cells/s")
        note = f"{two / one:.2f} x one core, {two / kernel:.0%} of the kernel"
        report(
            f"rp2350js: two cores, {width:,}",
            two,
            "cells/s",
            round(min(1.5 * one, 0.9 * kernel)),
            note=note,
        )
