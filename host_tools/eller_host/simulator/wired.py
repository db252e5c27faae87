"""The firmware's server, screen and printer on the PC, wired as a board file says."""

import os
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from eller import compat
from eller.compat import Compiler
from eller.screen.panels import CONTROLLERS
from eller.screen.setting_rules import defaults
from eller.server.heap import Heap
from eller.server.link import Link
from eller.server.loop import Server

from ..link.simulated import MEMORY
from .edges import framebuf
from .edges.clock import Clock
from .edges.controller import Controller
from .edges.lcd import Lcd
from .edges.machine import Machine, NeoPixel
from .edges.matrix import Max7219, Ws2812
from .edges.oled import Oled
from .edges.printer import Printer
from .layouts import stock_board_for
from .loader import Loader


def panel_for(wiring: dict[str, Any]) -> Controller:
    """Return a model of the display. It takes no INVERT, BGR or OFFSET from the board file."""
    chip, size = wiring["PANEL"].upper(), wiring["SIZE"]
    if chip in ("WS2812", "MAX7219"):
        return Max7219(size) if chip == "MAX7219" else Ws2812(size, wiring.get("ZIGZAG", True))
    stock = stock_board_for(wiring)
    usual = defaults(stock.settings if stock else {"PANEL": chip, "SIZE": size})
    if not CONTROLLERS[wiring["PANEL"]].colour:
        return Oled(chip, (*usual["offset"], *size))
    return Lcd(chip, (*usual["offset"], *size), usual["invert"], usual["bgr"])


class WiredBoard:
    """`wiring` is a board file's settings, and the folder `flash` holds what the board saves.

    `viper` compiles the screen's hot loops. The board is started at once.
    Its owner then calls `turn` again and again.
    """

    def __init__(
        self,
        wiring: dict[str, Any],
        links: Sequence[Link],
        flash: Path,
        clock: Clock,
        viper: Compiler = compat.as_written,
    ) -> None:
        self.wiring = wiring
        self.panel = panel_for(wiring) if "PANEL" in wiring else None
        self.printer = Printer() if "PRINTER" in wiring else None
        self.machine = Machine(self.panel, wiring.get("SPI", {}), self.printer)
        if "busy" in wiring.get("PRINTER", {}):
            self.machine.grounded.add(wiring["PRINTER"]["busy"])  # The printer is never busy.

        self.firmware = Loader()
        self.firmware.modules.update(
            time=clock,
            machine=self.machine,
            framebuf=framebuf,
            neopixel=SimpleNamespace(NeoPixel=NeoPixel),
            # These three differ from CPython's only a little.
            os=SimpleNamespace(**vars(os) | {"rename": os.replace}),
            gc=SimpleNamespace(threshold=lambda size: None, collect=lambda: None),
            sys=SimpleNamespace(
                implementation=sys.implementation,
                modules=self.firmware.modules,
                print_exception=lambda error, file: traceback.print_exception(error, file=file),
            ),
        )
        self.firmware.modules["eller.compat"] = SimpleNamespace(
            **vars(compat) | {"micropython": SimpleNamespace(viper=viper)}
        )
        self.firmware.load("eller.screen.store").Store.FOLDER = f"{flash}{os.sep}"
        open_parts = self.firmware.load("eller.wiring.parts").open_parts
        self.server = Server(list(links), Heap(MEMORY), lambda _: open_parts(lambda: wiring, False))
        self.server.start(wiring.get("AUTORUN"))

    def turn(self) -> int:
        """Go once round the firmware's main loop, and return the milliseconds that it may rest."""
        busy = self.server.serve()
        rest = self.server.tick()
        return 0 if busy else rest

    def shut_down(self) -> None:
        """Save all that a board saves at Ctrl-C."""
        self.server.shut_down(restarting=False)

    @property
    def screen(self) -> Any:
        """The firmware's Screen, or None."""
        return next((part for part in self.server.parts if hasattr(part, "canvas")), None)

    @property
    def rotation(self) -> int:
        """The degrees by which the picture is turned on the panel."""
        return int(self.screen.settings["rotate"]) if self.screen else 0

    @property
    def brightness(self) -> float:
        """From 0 to 1."""
        return self.machine.backlight * self.panel.contrast if self.panel else 0
