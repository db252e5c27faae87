"""The three ways to have eller on an emulated Pico, with the flash cache modelled"""

from eller_host.provision.bundle import library
from rig import chips
from rig.board import firmware_files
from rig.image import official_image
from rig.mazes import ROOT

from .report import missed, report

MEASURE = """
import gc, os, time
blocks = os.statvfs("/")
gc.collect()
free, began = gc.mem_free(), time.ticks_us()
{imports}
took = time.ticks_diff(time.ticks_us(), began)
gc.collect()
ram, began = free - gc.mem_free(), time.ticks_us()
for row in {rows}(1000, 20, 1):
    pass
rate = 20_000 * 1e6 / time.ticks_diff(time.ticks_us(), began)
print([blocks[0] * (blocks[2] - blocks[3]), ram, took / 1e6, rate])
"""


def run():
    if not chips.available():
        missed.append(f"the library's figures ({chips.HOW})")
        return
    one_file = {"one_page.py": (ROOT / "firmware/examples/one_page.py").read_bytes()}
    nothing = dict.fromkeys(firmware_files())

    def measure(files, imports, rows):
        board = chips.Chip.flashed(base=official_image(), files=nothing | files)
        return board.python(MEASURE.format(imports=imports, rows=rows))

    empty = measure({}, "", "range")[0]
    for name, files, imports, rows, most_ram in (
        ("one file", one_file, "from one_page import rows", "rows", 4096),
        ("the library", library("armv6m"), "from eller import Maze", "Maze", None),
        ("the whole firmware", firmware_files(), "from eller import Maze, board", "Maze", None),
    ):
        flash, ram, seconds, rate = measure(files, imports, rows)
        report(f"{name}: flash", (flash - empty) / 1024, "KB", note=f"{len(files)} files")
        report("  RAM once it is imported", ram, "bytes", most=most_ram)
        report("  to import", seconds, "s")
        report("  rows of 1000 cells, in a for loop", rate, "cells/s")
