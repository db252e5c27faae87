"""Connects to the board that a port name stands for, which may be the simulated one."""

from ..link import ports
from ..link.connection import TIMEOUT, Connection
from ..link.ports import BAUD, Port
from ..link.streamed import Streamed
from ..progress import SILENT, Reporter
from ..sources.braided import Braided, braided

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
    seed: int | str | None = None,
    join: float | None = None,
    drop: float | None = None,
    *,
    winding: bool = False,
    braid: float = 0,
    port: str | None = None,
    baud: int = BAUD,
    timeout: float = TIMEOUT,
    reporter: Reporter = SILENT,
) -> Streamed | Braided[Streamed]:
    """Return a source whose rows come from a board.

    `width` and `height` are in cells, and with no height the maze is endless. `seed` is a number
    or a word, and is drawn if it is None. `braid` is the share of dead ends to open, from 0 to 1.
    `join` and `drop` are the chances, from 0 to 1, of a sideways and of a downward
    passage. `winding` chooses those two so that solutions wander.

    `port` is a device, a pyserial URL or "sim", and None finds a Pico. `baud` is for a UART. It
    gives up after `timeout` seconds without progress. `reporter` hears about the link.
    """
    connection = Connection(Connector(port, baud), timeout, baud, reporter)
    return braided(Streamed(connection, width, height, seed, join, drop, winding), braid)
