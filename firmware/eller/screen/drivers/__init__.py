"""One file for each controller. `lcd` and `oled` hold what each family shares."""

from ...compat import TYPE_CHECKING, Any, ptr8
from ..panels import CONTROLLERS, OWN_DISPLAY

if TYPE_CHECKING:
    from typing import Protocol

    class Panel(Protocol):
        """A driver, which knows no rotation. Any method may raise OSError if it is unplugged."""

        width: int
        height: int
        block: ptr8  # what `put` sends: up to BLOCK_PIXELS tile codes, a byte each
        scroll_lines: int  # Scrolling wraps round after this many. It is 0 if there is none.
        ALIGNMENT: tuple[int, int]  # Blocks start and end at multiples of this.

        def start(self) -> None: ...
        def adjust(self, offset: tuple[int, int], invert: bool, bgr: bool) -> None: ...
        def set_colours(self, colours: tuple[int, ...]) -> None: ...
        def light(self, percent: int) -> None: ...
        def check(self) -> str: ...
        def put(self, x: int, y: int, width: int, height: int) -> None: ...
        def show(self) -> None: ...  # All the blocks of a picture have been put.
        def scroll(self, top: int) -> None: ...


def open_panel(board: dict[str, Any]) -> "Panel":
    """Open the bus and the driver that a board file names. No others are loaded."""
    name = board["PANEL"].lower()
    if name == OWN_DISPLAY:
        return _open_own(board)
    controller, kind = CONTROLLERS[name], "I2C" if "I2C" in board else "SPI"
    bus_module = __import__(f"eller.screen.buses.{kind.lower()}", None, None, ("Bus",))
    bus = bus_module.Bus(board[kind], board[kind].get("baud", controller.buses[kind]))
    driver_module = __import__(f"eller.screen.drivers.{name}", None, None, ("Driver",))
    panel: Panel = driver_module.Driver(bus, board["SIZE"], controller.memory[1])
    return panel


def _open_own(board: dict[str, Any]) -> "Panel":
    from .framebuffer import Driver

    owner = board["DISPLAY"]
    try:
        return Driver(
            __import__(owner) if type(owner) is str else owner, board["SIZE"], board["BITS"]
        )
    except Exception as error:
        raise ValueError(f"the DISPLAY {owner} has failed: {error!r}") from None
