"""The models of the USB wire and of the flash cache, against real boards"""

from rig.chips import Chip
from rig.image import CACHES, further_images, minor_version, official_image

from .report import missed, report

# From the message of MicroPython's commit 79edaddf50: a Pico with 1.23, and N and M at 100.
REAL_SCORES = {
    "misc_pystone": 1457,
    "bm_nqueens": 2260,
    "bm_chaos": 215,
    "bm_fannkuch": 54.4,
    "viper_call0": 331,
}
# From MicroPython's pull request 17960: a Pico 2 that does nothing but write to a PC.
REAL_KIB_A_SECOND = 586
WRITING = """
import machine, sys, time
machine.freq({hertz})
data, began = b"x" * 2048, time.ticks_us()
for _ in range(64):
    sys.stdout.buffer.write(data)
print("\\n%d" % time.ticks_diff(time.ticks_us(), began))
"""


def run():
    wire()
    flash_cache()


def wire():
    for megahertz, least in ((125, None), (200, 0.99)):
        board = Chip(official_image(), "pico")
        rate = 128e6 / board.python(WRITING.format(hertz=megahertz * 10**6))
        share, note = rate / REAL_KIB_A_SECOND, f"{rate:.0f} KiB/s"
        report(f"USB at {megahertz} MHz", share, "x a real one", least, 1.01, note)


def flash_cache():
    folder = CACHES / "pico-micropython/perf_bench"
    image = next((path for path in further_images() if minor_version(path) == 23), None)
    if not (image and folder.is_dir()):
        missed.append("the cache model (it needs `make pico-image`, and 1.23 in PICO_IMAGES)")
        return
    for name, real in REAL_SCORES.items():
        board = Chip(image, "pico")
        program = (folder / f"{name}.py").read_text() + (folder / "benchrun.py").read_text()
        board.python(program + "bm_run(100, 100)")
        microseconds, work = map(int, board.printed.split()[:2])
        report(name, 1e6 * work / microseconds / real, "x a real Pico", 0.95, 1.15)
