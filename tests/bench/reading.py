"""Other programs' mazes: whole commands with start-up, the best of two runs, and misreadings"""

import contextlib
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from PIL import Image

from eller_host import generate, render, to_array
from rig import samples, sketches, texts

from .pc import measure
from .report import report

SMALL, LARGE = 632, 2000  # cells a side, for pictures of 1265 and 4001 pixels: ten times as many
# Never tune a reader on these. If one of them shows a fault, mend it and take new ones.
FRESH_SEEDS = {"pictures": range(23_000_000, 23_005_000), "texts": range(24_000_000, 24_005_000)}


def draw_pictures(side):
    """As another program would save them: in full colour, one perfect and one with loops."""
    floor = to_array(generate(side, side, 1)) == 0
    Image.fromarray(floor).convert("RGB").save(f"perfect{side}.png", compress_level=1)
    floor[1:-1:2, 2:-1:2] |= np.random.default_rng(1).random((side, side - 1)) < 0.1
    Image.fromarray(floor).convert("RGB").save(f"loops{side}.png", compress_level=1)


def judge(kind, make, least_read=None):
    """Read files that were made at random, and count what became of them."""
    outcomes, of_clear, misread = Counter(), Counter(), []
    for seed in FRESH_SEEDS[kind]:
        outcome = samples.outcome(sample := make(seed), Path("sample"))
        outcomes[outcome] += 1
        of_clear[outcome] += sample.should_be_read
        misread += [seed] * (outcome == samples.MISREAD)
    report(f"misread, of {outcomes.total():,} {kind}", len(misread), "", note=f"{misread or ''}")
    report("  not misread", 100 - 100 * len(misread) / outcomes.total(), "%", least=100)
    share = 100 * of_clear[samples.READ] / of_clear.total()
    report("  perfect, and solved with no option", share, "%", least_read, note=f"{dict(outcomes)}")


def run():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        judge("pictures", sketches.sketch, least_read=95)
        judge("texts", texts.text)
        for side in (SMALL, LARGE):
            draw_pictures(side)
        for kind in ("perfect", "loops"):
            small, _ = measure(f"solve {kind}{SMALL}.png --imperfect", 2)
            seconds, megabytes = measure(f"solve {kind}{LARGE}.png --imperfect", 2)
            report(f"solve a 4001x4001 PNG, {kind}", seconds, "s", most=10)
            report("  its memory", megabytes, "MB", most=500)
            report("  against a tenth of the pixels", seconds / small, "times", most=12)

        figures = []
        for height in (LARGE // 2, 5 * LARGE):
            render(generate(LARGE, height, 1), "maze.txt", force=True)
            figures.append(measure("verify maze.txt", 2))
        (_, less), (seconds, megabytes) = figures
        report("verify 2000x10000 as text", seconds, "s", most=10)
        report("  its memory", megabytes, "MB")
        report("  against a tenth of the rows", megabytes / less, "times", most=1.2)
