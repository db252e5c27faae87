"""For `make pictures`: the viewer on a desktop, far out, beside a phone; and the simulator."""

import io
from contextlib import closing
from itertools import pairwise

from PIL import Image

from rig.checks import WAYS, solution
from rig.mazes import ROOT

from .driver import Served, Tab, chromium
from .simulator import SimulatorTab

HEIGHT, GAP = 640, 12
SHOTS = [
    (920, "light", "#at=1500,1000&zoom=0.235"),
    (375, "dark", "#at=12,13.5&zoom=14"),
]


def simulator():
    screen = {"viewport": {"width": 1200, "height": 520}}
    with chromium() as browser, closing(SimulatorTab(browser, "waveshare-lcd-1.3", screen)) as tab:
        for line in ("set rotate 90", "level 9", "maze 12x4 seed=54", "up"):
            tab.type(line)
        tab.page.wait_for_timeout(2500)  # until the notice of that maze has gone
        for (x, y), (next_x, next_y) in pairwise(solution(9)[:30]):
            tab.page.keyboard.press("Arrow" + WAYS[next_x - x, next_y - y].capitalize(), delay=60)
        tab.at_rest()
        tab.page.screenshot(path=ROOT / "docs/images/simulator.png")


def main():
    sheet = Image.new("RGB", (sum(shot[0] + GAP for shot in SHOTS) + GAP, HEIGHT + 2 * GAP), "#555")
    left = GAP
    with chromium() as browser, Served("3000x2000", "--seed", 7) as server:
        for width, scheme, place in SHOTS:
            screen = {"viewport": {"width": width, "height": HEIGHT}, "color_scheme": scheme}
            tab = Tab(browser, server.address + place, **screen)
            tab.press("Solution")
            tab.shows("The solution from")
            tab.page.locator("#task").wait_for(state="hidden")
            tab.place()
            sheet.paste(Image.open(io.BytesIO(tab.page.screenshot())), (left, GAP))
            left += width + GAP
    sheet.save(ROOT / "docs/images/viewer.png", optimize=True)


if __name__ == "__main__":
    main()
    simulator()
