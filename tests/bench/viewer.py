"""The viewer on a 10000x100000 file, in headless Chromium at 1280x800 with no GPU"""

import random
import statistics
import tempfile
import time
from pathlib import Path

from browser.driver import CHROMIUM, HOW, Served, Tab, chromium
from eller_host import generate, render, save

from .report import report

WIDTH, HEIGHT = 10_000, 100_000
JUMPS = 30
DRAG_FRAMES = 180

# Milliseconds until the frame after the one that drew the new place's last tile.
JUMP = """async (place) => {
    const frame = () => new Promise(requestAnimationFrame);
    const began = performance.now();
    document.getElementById("place").value = place;
    document.getElementById("go").requestSubmit();
    do await frame();
    while (document.querySelector("[aria-busy=true]"));
    await frame();
    return performance.now() - began;
}"""
# With the real button held down, the pointer moves once for every frame.
DRAG = """async (frames) => {
    const canvas = document.getElementById("maze");
    const began = await new Promise(requestAnimationFrame);
    let now = began;
    for (let frame = 1; frame <= frames; frame++) {
        const at = { pointerId: 1, clientX: 600 - 6 * frame, clientY: 400 - 12 * frame };
        canvas.dispatchEvent(new PointerEvent("pointermove", at));
        now = await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (now - began);
}"""


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1e3


def drag(tab, address, x, y, zoom):
    tab.page.goto(f"{address}#at={x},{y}&zoom={zoom}")
    before = tab.place()["at"]
    tab.page.mouse.move(600, 400)
    tab.page.mouse.down()
    rate = tab.page.evaluate(DRAG, DRAG_FRAMES)
    assert tab.place()["at"][1] > before[1] + 10 * DRAG_FRAMES / zoom
    tab.page.mouse.up()
    return rate


def explore(browser, path):
    began = time.perf_counter()
    with Served(path) as server:
        tab = Tab(browser, server.address)
        tab.page.wait_for_selector("[aria-busy=false]")
        report("first walls, from the command", time.perf_counter() - began, "s", most=2)
        at_first, draw = peak_megabytes(server), random.Random(1)

        for zoom in (16, 3):
            rate = drag(tab, server.address, 5000, 50_000, zoom)
            report(f"dragging, {zoom} pixels a cell", rate, "frames/s", 50)
            places = [f"{draw.randrange(WIDTH)},{draw.randrange(HEIGHT)}" for _ in range(JUMPS)]
            times = [tab.page.evaluate(JUMP, place) for place in places]
            note = f"median {statistics.median(times):.0f} ms"
            report(f"  the slowest of {JUMPS} jumps", max(times), "ms", most=300, note=note)
        tab.keys("0")
        tab.shows("Colour by distance")
        peak = peak_megabytes(server)
        report("the server after all that", peak / at_first, "x the memory", most=1.2,
               note=f"{peak:.0f} MB")  # fmt: skip

        began = time.perf_counter()
        tab.press("Solution")
        tab.page.get_by_text("The solution from").wait_for(timeout=600_000)
        note = f"{time.perf_counter() - began:.1f} s"
        report("the solution", peak_megabytes(server), "MB", most=200, note=note)
        began = time.perf_counter()
        tab.press("Colour by distance")
        tab.page.locator("#legend").wait_for(timeout=600_000)
        note = f"{peak_megabytes(server):.0f} MB"
        report("the colours", time.perf_counter() - began, "s", note=note)
        rate = drag(tab, server.address, 0, 20_000, 0.1)
        report("dragging those, far out", rate, "frames/s", 50)
        tab.close()


def one_file(browser, path):
    render(generate(5000, 5000, 1), path)
    bits = 6 * path.stat().st_size / 5000**2
    report("a 5000x5000 page, before base64", bits, "bits a cell", most=2.1)
    began = time.perf_counter()
    tab = Tab(browser, path.as_uri())
    tab.page.wait_for_selector("[aria-busy=false]")
    report("  first walls", time.perf_counter() - began, "s")
    began = time.perf_counter()
    tab.press("Solution")
    tab.shows("The solution from")
    report("  the solution", time.perf_counter() - began, "s")
    tab.close()


def run():
    if not CHROMIUM:
        print(f"  skipped: {HOW}")
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "maze.eller")
        save(generate(WIDTH, HEIGHT, 1, jobs=None), path)
        with chromium() as browser:
            explore(browser, path)
            one_file(browser, Path(folder, "maze.html"))
