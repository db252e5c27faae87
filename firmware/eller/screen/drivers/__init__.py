"""One file for each controller. `lcd` and `oled` hold what each family shares."""

from ...compat import Any
from .. import load_briefly
from ..canvas import Canvas
from ..panels import CONTROLLERS, MATRICES, OWN_DISPLAY


def open_canvas(board: dict[str, Any]) -> Canvas:
    """Open the bus and the driver that a board file names. No others are loaded."""
    name = board["PANEL"].lower()
    if name == OWN_DISPLAY:
        CONTROLLERS.clear()  # The owner's driver may leave little memory, and this is not needed.
        return Canvas(load_briefly("drivers.owners").open_own(board))
    from ..picture import Picture

    driver = __import__(f"eller.screen.drivers.{name}", None, None, ("Driver",)).Driver
    if name in MATRICES:
        return Picture(driver(board))
    controller, kind = CONTROLLERS[name], "I2C" if "I2C" in board else "SPI"
    bus_module = __import__(f"eller.screen.buses.{kind.lower()}", None, None, ("Bus",))
    bus = bus_module.Bus(board[kind], board[kind].get("baud", controller.buses[kind]))
    return Picture(driver(bus, board["SIZE"], controller.memory[1]))
