"""A Pico with a panel attached, emulated or simulated, and the reading of mazes off its pixels."""

import re

import numpy as np

from eller_host.provision import boardfile
from eller_host.simulator.edges.oled import Oled

from .letters import read_words
from .panels import ATTACH, MATRICES
from .pico import Pico
from .simulated import Simulated


class Screen:
    """`attach` is for a panel that no board file names: `extra` then describes it.

    Further arguments go to `Pico.flashed`.
    """

    def __init__(self, board, extra="", plugged=True, attach=None, **image):
        self.wiring = boardfile.parse(board, boardfile.load(board).text + extra).settings
        self.pico = Pico.flashed(board, extra, **image)
        self.panel = (attach or (ATTACH | MATRICES)[board])(self.pico)
        self.panel.plugged = plugged
        self._start()

    @property
    def sent(self):
        """The bytes that have gone to the panel."""
        return self.panel.bytes

    def _start(self):
        self.mono = isinstance(self.panel, Oled)
        self.cell = self.wiring.get("CELL", 3 if self.mono else 9)
        self.wall = self.wiring.get("WALL", 1 if self.mono else 2)
        if min(self.wiring["SIZE"]) < 32:
            self.cell = self.wall = 1
        self.degrees = self.wiring.get("ROTATE", 0)
        self.pico.boot()

    def settle(self, quiet=0.06):
        """Wait until the picture is no longer being drawn."""
        sent, end = None, self.pico.seconds + 9
        while sent is None or self.sent > sent + 9:  # more than a check on the panel
            assert self.pico.seconds < end, "the picture never rests"
            sent = self.sent
            self.pico.run(quiet)

    def redrawn(self):
        """Wait for a whole new picture."""
        sent, size = self.sent, self.panel.picture()[:, :, 0].size
        self.pico.until(lambda: self.sent - sent > (size / 16 if self.mono else size), 3)
        self.settle()

    def redrawn_twice(self):
        sent, size = self.sent, self.panel.picture()[:, :, 0].size
        self.pico.until(lambda: self.sent - sent > (size / 3 if self.mono else 5 * size))

    def turn(self, degrees):
        self.pico.type(f"set rotate {degrees}")
        self.degrees = degrees

    def picture(self):
        """As its owner holds it: a picture that was turned clockwise is turned back."""
        return np.rot90(self.panel.picture(), self.degrees // 90)

    def showing(self):
        """The mode, width, height, seed and the rest, as `info` gives them."""
        found = re.search(r"screen: (\w+) (\d+)x(\w+) seed=(\d+) ?(.*)", self.pico.type("info"))
        mode, width, height, seed, rest = found.groups()
        return mode, int(width), None if height == "inf" else int(height), int(seed), rest

    def press(self, pin):
        """With contacts that bounce both ways."""
        for level, seconds in (
            (0, 0.003),
            (1, 0.009),
            (0, 0.06),
            (1, 0.009),
            (0, 0.009),
            (1, 0.06),
        ):
            self.pico.set_pin(pin, bool(level))
            self.pico.run(seconds)

    def hold(self, pins, seconds=0.04, rest=0.04):
        for level, wait in ((False, seconds), (True, rest)):
            for pin in pins:
                self.pico.set_pin(pin, level)
            self.pico.run(wait)

    def enlarge(self, tiles):
        """Tiles as pixels, centred from side to side on the panel."""
        tiles = np.array(tiles)
        for axis in (0, 1):
            tiles = np.repeat(tiles, np.resize([self.wall, self.cell], tiles.shape[axis]), axis)
        spare = self.picture().shape[1] - tiles.shape[1]
        return np.pad(tiles, ((0, 0), (spare // 2, spare - spare // 2)))

    def codes(self):
        """0 for background, 1 wall, 2 path, 3 start, 4 finish: dark, blue, amber, green, red."""
        colours = np.array(
            [(0, 0, 30), (100, 200, 250), (250, 190, 30), (50, 220, 90), (250, 60, 60)]
        )
        pixels = self.picture()[:, :, None].astype(int)
        return np.abs(pixels - colours).sum(3).argmin(2)

    def tiles(self, width, height):
        """The code at the middle of each tile of a maze that is centred on the panel."""
        codes, pitch = self.codes(), self.cell + self.wall
        top, left = (
            (side - n * pitch - self.wall) // 2
            for side, n in zip(codes.shape, (height, width), strict=True)
        )
        at = np.array([n // 2 * pitch + n % 2 * (self.wall + self.cell // 2) for n in range(999)])
        return codes[top + at[: 2 * height + 1]][:, left + at[: 2 * width + 1]]


class SimulatedScreen(Screen):
    """The same on the simulator, which is a hundred times quicker. `flash` is a folder."""

    def __init__(self, board, extra="", *, flash):
        self.wiring = boardfile.parse(board, boardfile.load(board).text + extra).settings
        self.pico = Simulated(self.wiring, flash)
        self._start()

    @property
    def panel(self):
        return self.pico.wired.panel

    @property
    def sent(self):
        return self.pico.wired.machine.panel_bytes

    def words(self):
        return read_words(self.picture())
