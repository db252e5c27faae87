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
    """A maze from a board. `port` is a device, a pyserial URL or "sim"; None finds a Pico."""
    connection = Connection(Connector(port, baud), timeout, baud, reporter)
    return Streamed(connection, width, height, seed, join, drop, winding)
