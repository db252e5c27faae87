"""Paper: whole commands with start-up, the best of two runs"""

import contextlib
import re
import tempfile
from pathlib import Path

from eller_host import generate, render
from rig.drawings import pen_moves, unit_steps

from .pc import measure
from .report import report


def run():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        render(generate(100, 100, 7), "maze.svg")
        lines, lifted = pen_moves("".join(re.findall(r' d="(.*)"', Path("maze.svg").read_text())))
        report("pen up against down, 100x100", lifted / len(unit_steps(lines)), "times", most=0.5)
        for name, words in (
            ("a book of 20", "book"),
            ("a 1000x1000 poster", "generate 1000x1000"),
        ):
            seconds, megabytes = measure(f"{words} --seed 7 --force -o out.pdf", 2)
            report(name, seconds, "s", most=10)
            report("  its memory", megabytes, "MB")
        short, _ = measure("book --seed 7 --force -o out.pdf", 2)
        for count in (200, 500):
            seconds, _ = measure(f"book --count {count} --seed 7 --force -o out.pdf", 2)
            report(f"a book of {count}", seconds / short, "x one of 20", most=11 * count / 200)
