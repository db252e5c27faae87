"""The simulator with a 240x320 panel, and its page in headless Chromium"""

import os
import statistics
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from browser.driver import chromium
from browser.simulator import SimulatorTab
from rig import oracle

from .report import report

# Notes the time from each key's event to the frame after the panel is next drawn.
_WATCH = """() => {
    const draw = CanvasRenderingContext2D.prototype.putImageData;
    let pressed = null;
    window.delays = [];
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    CanvasRenderingContext2D.prototype.putImageData = function (...given) {
        const since = pressed;
        pressed = null;
        if (since) requestAnimationFrame(() => window.delays.push(performance.now() - since));
        draw.apply(this, given);
    };
}"""


def delays(tab, keys):
    """Return the milliseconds that each key takes to show."""
    tab.page.evaluate("window.delays = []")
    for key in keys:
        tab.page.wait_for_timeout(400)
        tab.page.keyboard.press(key)
    tab.page.wait_for_function("count => window.delays.length === count", arg=len(keys))
    return tab.page.evaluate("window.delays")


def core_percent(tab, seconds=5):
    def used():
        fields = Path(f"/proc/{tab.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    tab.page.wait_for_timeout(1000)
    before = used()
    tab.page.wait_for_timeout(1000 * seconds)
    return 100 * (used() - before) / seconds


def lines_a_second(tab, seconds=5):
    """By where in the maze of seed 7 the page's picture is, now and later."""
    tab.type("new seed=7")
    tab.page.wait_for_timeout(500)
    shots = []
    for wait in (0, seconds):
        tab.page.wait_for_timeout(1000 * wait)
        shots.append((time.monotonic(), tab.picture()[:, :, 2] > 128))
    columns = (shots[0][1].shape[1] - 2) // 11
    left = (shots[0][1].shape[1] - 11 * columns - 2) // 2
    tiles = np.array(oracle.maze_grid(columns, 250, 7), bool)[:, 1::2]
    whole = np.repeat(tiles, np.resize([2, 9], len(tiles)), 0)
    tops = []
    for _, walls in shots:
        seen = walls[:, left + 6 :: 11][:, :columns]
        places = range(len(whole) - len(seen))
        tops.append(
            min(places, key=lambda top, seen=seen: (whole[top:][: len(seen)] != seen).sum())
        )
    return (tops[1] - tops[0]) / (shots[1][0] - shots[0][0])


def run():
    with chromium() as browser, closing(SimulatorTab(browser, "pimoroni-display-2")) as tab:
        tab.page.evaluate(_WATCH)
        for line in ("mode play", "mode scroll"):  # The first run on a PC compiles the hot loops.
            tab.type(line)
            tab.page.wait_for_timeout(3000)
        report("left alone, scrolling", core_percent(tab), "% of a core", most=10)
        for degrees, speed in ((0, 30), (0, 120), (90, 30), (90, 120)):
            for setting in (f"rotate {degrees}", f"speed {speed}"):
                tab.type(f"set {setting}")
            rate = lines_a_second(tab)
            name = f"speed {speed} at {degrees} degrees"
            report(name, rate, "lines/s", round(0.9 * speed), round(1.1 * speed))
        for line in ("set reset", "level 9", "new seed=1 join=1 drop=0", "up"):
            tab.type(line)
        report("left alone, in a game", core_percent(tab), "% of a core", most=10)
        times = delays(tab, "ay" * 10)
        note = f"the median is {statistics.median(times):.0f}"
        report("a step, the slowest of 20", max(times), "ms", most=100, note=note)
        tab.type("mode puzzle")
        times = delays(tab, "y" * 20)
        note = f"the median is {statistics.median(times):.0f}"
        report("a new puzzle, the slowest of 20", max(times), "ms", most=100, note=note)
