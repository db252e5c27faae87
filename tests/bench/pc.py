"""This PC: whole commands with start-up, the best of five runs (one at ten times the height)"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time

from eller_host import EllerError, generate

from .report import report

# A small parent, because a child's peak memory starts from its parent's.
METER = """
import os, subprocess, sys, time
began = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
sys.exit(status != 0)
"""


def measure(words, runs=5):
    """Seconds and peak megabytes."""
    line = [sys.executable, "-c", METER, sys.executable, "-m", "eller_host", *words.split()]
    return min(tuple(map(float, subprocess.check_output(line).split())) for _ in range(runs))


def windows():
    draw, size = random.Random(1), (4_000_000, 10**12)
    maze, times = generate(*size, 1), []
    for _ in range(101):
        x, y = (draw.randrange(side - 256) for side in size)
        began = time.perf_counter()
        maze.window(x, y, 256, 256)
        times.append(1000 * (time.perf_counter() - began))
    report("a 256x256 window, median", statistics.median(times), "ms", most=50)
    words = f"generate {size[0]}x{size[1]} --seed 1 --crop {x},{y},256x256 -o window.png --force"
    report("  the whole command", measure(words)[0], "s", most=1)


def winding_windows():
    draw, size = random.Random(1), (4_000_000, 10**12)
    maze, times, refused = generate(*size, 7, winding=True), [], 0
    hard = [(62312, 882116706519), (723848, 104371968290)]
    for place in hard + [[draw.randrange(side - 256) for side in size] for _ in range(5000)]:
        began = time.perf_counter()
        try:
            maze.window(*place, 256, 256)
        except EllerError:
            refused += 1
        times.append(time.perf_counter() - began)
    note = f"median {1000 * statistics.median(times):.0f} ms, slowest {max(times):.1f} s"
    report("winding windows that are made", len(times) - refused, "windows", len(times), note=note)


def all_cores():
    for size in ("100000x1000", "100000x3000", "400000x700", "10000x10000", "100x500000"):
        ratios = {}
        for settings in ("", "--no-winding", "--join 0.01 --drop 0.99", "--join 0.98 --drop 0.02"):
            words = f"generate {size} {settings} --seed 1 -o cores.eller --force"
            ratios[settings] = measure(words, 3)[0] / measure(f"{words} --jobs 1", 3)[0]
        worst = max(ratios, key=ratios.get)
        report(f"{size}, worst setting", ratios[worst], "x --jobs 1", most=1.1, note=worst)


def run():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        report("generate 40x20", measure("generate 40x20")[0], "s", most=0.5)
        for name, words, limit in (
            ("generate", "generate 10000x{0} --seed 1 -o {0}.eller --force", None),
            ("verify", "verify {0}.eller", None),
            ("solve", "solve {0}.eller", 15),
            ("PNG", "render {0}.eller -o maze.png --force", 30),
        ):
            seconds, megabytes = measure(words.format(10_000))
            if limit:
                report(f"{name} 10000x10000", seconds, "s", most=limit)
            else:
                report(
                    f"{name} 10000x10000", 100 / seconds, "M cells/s", 30, note=f"{seconds:.1f} s"
                )
            report(f"{name} 10000x10000", megabytes, "MB", most=300)
            longer, more = measure(words.format(100_000), runs=1)
            # One run against the best of five, so it is allowed a fifth for noise.
            report("  at ten times the height", longer / seconds, "x the time", most=12)
            report(
                "  at ten times the height",
                more / megabytes,
                "x the memory",
                most=None if name == "solve" else 1.1,
            )
        for y in (0, 50_000, 99_900):
            seconds, _ = measure(f"render 100000.eller --crop 5000,{y},100x100 -o crop.png --force")
            report(f"100x100 crop at row {y:,}", seconds, "s")
        tall = "generate 10000x100000 --seed 1 -o 100000.eller --force --jobs"
        one, two = (measure(f"{tall} {jobs}")[0] for jobs in (1, 2))
        report("10000x100000 on two cores", one / two, "x one core", 1.7, note=f"{two:.1f} s")
        all_cores()
        for output in ("eller", "png"):
            words = f"generate 10000x10000 --seed 1 -o maze.{output} --force --braid"
            plain, braid = (measure(f"{words} {share}", runs=2)[0] for share in (0, 1))
            report(f"a whole braid, to .{output}", braid / plain, "x the time", most=2)
        windows()
        winding_windows()
        for output, most in (("txt", 3), ("svg", 3), ("png", 3), ("png --overview", 2)):
            thin, square = (
                measure(f"generate {size} --seed 1 -o maze.{output} --force", runs=3)[0]
                for size in ("1x1000000", "1000x1000")
            )
            report(f"1x1000000 to .{output}", thin / square, "x 1000x1000", most=most)
        wide = "generate 4000000x1 --seed 1 --cell 20 --solution -o maze.png --force"
        report("4000000x1 solved, cells of 20", measure(wide, runs=2)[1], "MB", most=250)
        measure("generate 1x1000000 --seed 1 -o thin.eller", runs=1)
        report(
            "a path of a million cells",
            measure("solve thin.eller --path --json", 1)[1],
            "MB",
            most=100,
        )
        os.chdir("/")
