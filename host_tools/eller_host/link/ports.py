"""Finds and opens a board's serial port, and says what to do when that fails."""

import errno
import glob
import os
import re
import string
from pathlib import Path
from typing import Protocol

import serial
from serial.tools import list_ports

from ..errors import Advice, EllerError

READ_SECONDS = 0.05
BAUD = 115200
SIMULATED_PORT = "sim"

_WRITE_SECONDS = 5
_RECEIVE_BYTES = 1 << 17  # A UART adapter's driver may grant this. The USB one does not.
_PICO_ID = (0x2E8A, 0x0005)
# What a chip in BOOTSEL mode calls its drive, and its USB id as Linux writes it.
BOOTSEL_SIGNS = {"RP2040": ("RPI-RP2", "2e8a/3/"), "RP2350": ("RP2350", "2e8a/f/")}


class Port(Protocol):
    """What is used of a pyserial port. An empty read stands for READ_SECONDS of silence."""

    @property
    def in_waiting(self) -> int: ...
    def read(self, size: int, /) -> bytes: ...
    def write(self, data: bytes, /) -> int | None: ...
    def close(self) -> None: ...


def _boot_files() -> list[str]:
    """Return the files that describe a UF2 drive or, if it is not mounted, a USB device."""
    if os.name == "nt":
        return [f"{letter}:/INFO_UF2.TXT" for letter in string.ascii_uppercase[2:]]
    drives = ("/Volumes/*", "/media/*", "/media/*/*", "/run/media/*/*")
    patterns = [*(f"{drive}/INFO_UF2.TXT" for drive in drives), "/sys/bus/usb/devices/*/uevent"]
    return [name for pattern in patterns for name in glob.glob(pattern)]


def chips_in_bootsel() -> set[str]:
    found = set()
    for name in _boot_files():
        try:
            text = Path(name).read_text(errors="replace")
        except OSError:
            continue
        found |= {chip for chip, signs in BOOTSEL_SIGNS.items() if any(s in text for s in signs)}
    return found


def _refusal(device: str, error: Exception) -> EllerError:
    number, text = getattr(error, "errno", None), str(error)
    # On Windows pyserial keeps the cause only as text, and a port in use is "access denied".
    if number in (errno.EBUSY, errno.EAGAIN) or (os.name == "nt" and "PermissionError" in text):
        return EllerError(f"{device} is busy: close Thonny, mpremote or the terminal that holds it")
    if number in (errno.EACCES, errno.EPERM):
        return EllerError(
            f"no permission to open {device}: run `sudo usermod -aG dialout $USER` "
            "(the group is uucp on Arch), then log in again"
        )
    if re.fullmatch(r"[\w.]+:\d+|socket://[^:]*", device):
        return EllerError(f"{device} is no port: write a network one as socket://HOST:PORT")
    if number == errno.ENOENT or "FileNotFoundError" in text:
        return EllerError(f"there is no port {device}", Advice.SEARCH_PORTS)
    return EllerError(f"cannot open {device}: {error.__context__ or error}")


class Connector:
    """Opens the same board each time it is called, even under a new port name."""

    def __init__(self, name: str | None = None, baud: int = BAUD) -> None:
        self.baud = baud
        self.name = name
        self._serial_number: str | None = None

    def __call__(self) -> Port:
        if self.name == SIMULATED_PORT:
            from .simulated import SimPort  # only now, as it loads the firmware's whole server

            return SimPort()
        device = self.device()
        patience = None if device.startswith("rfc2217:") else _WRITE_SECONDS  # which takes none
        try:
            port = serial.serial_for_url(
                device, self.baud, timeout=READ_SECONDS, write_timeout=patience, exclusive=True
            )
        except Exception as error:  # pyserial's URL handlers raise all kinds
            raise _refusal(device, error) from None
        if hasattr(port, "set_buffer_size"):  # on Windows, where pyserial asks for only 4 KB
            port.set_buffer_size(rx_size=_RECEIVE_BYTES)
        return port

    def device(self) -> str:
        name = self.name
        if name and "://" in name:
            return name
        ports = list_ports.comports()
        if self._serial_number:
            twins = [port.device for port in ports if port.serial_number == self._serial_number]
            if len(twins) != 1:
                raise EllerError("the board is unplugged")
            return twins[0]
        if name:
            found = [port for port in ports if port.device in (name, os.path.realpath(name))]
        else:
            found = [port for port in ports if (port.vid, port.pid) == _PICO_ID]
            if len(found) > 1:
                devices = ", ".join(sorted(port.device for port in found))
                problem = f"there are several boards: choose one of {devices}"
                raise EllerError(problem, Advice.CHOOSE_PORT)
        if found:
            # Cheap adapters share serial numbers, and then only the name tells them apart.
            number = found[0].serial_number
            if [port.serial_number for port in ports].count(number) == 1:
                self._serial_number = number
            return found[0].device
        if (not name or not os.path.exists(name)) and chips_in_bootsel():
            raise EllerError(
                "the board is in BOOTSEL mode, so it is a drive and not a port: "
                "copy the image from `eller uf2` onto it, or plug it in again"
            )
        if name:
            return name
        raise EllerError("no Pico found", Advice.NAME_A_PORT)
