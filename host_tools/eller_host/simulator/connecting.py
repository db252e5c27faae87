"""Connects to the board that a port name stands for, which may be the simulated one."""

from ..link import ports
from ..link.connection import TIMEOUT, Connection
from ..link.ports import BAUD, Port
from ..link.streamed import Streamed
from ..progress import SILENT, Reporter

SIMULATED_PORT = "sim"


class Connector(ports.Connector):
    """Opens a real port, or a new simulated board if the name is "sim"."""

    def __call__(self) -> Port:
        if self.name != SIMULATED_PORT:
            return super().__call__()
        from .board import SimPort  # only now, as it loads the firmware's whole server

        return SimPort()


def stream(
    width: int,
    height: int | None = None,
    seed: int | None = None,
    join: float | None = None,
    drop: float | None = None,
    *,
    winding: bool = False,
    port: str | None = None,
    baud: int = BAUD,
    timeout: float = TIMEOUT,
    reporter: Reporter = SILENT,
) -> Streamed:
    """Return a source whose rows come from a board.

    `width` and `height` are in cells, and with no height the maze is endless. `seed` is drawn if it
    is None. `join` and `drop` are the chances, from 0 to 1, of a sideways and of a downward
    passage. `winding` chooses those two so that solutions wander.

    `port` is a device, a pyserial URL or "sim", and None finds a Pico. `baud` is for a UART. It
    gives up after `timeout` seconds without progress. `reporter` hears about the link.
    """
    connection = Connection(Connector(port, baud), timeout, baud, reporter)
    return Streamed(connection, width, height, seed, join, drop, winding)
