"""MicroPython's own benchmarks on the emulated Pico with its flash cache, against a real one"""

from rig.chips import Chip
from rig.image import CACHES, further_images, minor_version

from .report import missed, report

# From the message of MicroPython's commit 79edaddf50: a Pico with 1.23, and N and M at 100.
REAL_SCORES = {
    "misc_pystone": 1457,
    "bm_nqueens": 2260,
    "bm_chaos": 215,
    "bm_fannkuch": 54.4,
    "viper_call0": 331,
}


def run():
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
