"""The models of Pico that `eller uf2` makes images for, and their official MicroPython images."""

import logging
from pathlib import Path
from typing import NamedTuple

from ..errors import Advice, EllerError
from ..files import cache_folder
from ..link.ports import BOOTSEL_SIGNS, chips_in_bootsel
from .blocks import RP2040, RP2350_ARM

FLASH = 0x10000000  # the address at which it begins
_MEGABYTE = 1 << 20
_DOWNLOADS = "https://micropython.org/resources/firmware/"
_TIMEOUT_SECONDS = 20


class Model(NamedTuple):
    build: str  # the name of its MicroPython build
    machine: bytes  # how MicroPython names it
    sha256: str  # of the official image
    files_at: int  # the file system runs from here to the end of the flash
    flash_end: int = FLASH + 2 * _MEGABYTE
    family: int = RP2040
    release: str = "20251209-v1.27.0"  # the official image that is downloaded

    @property
    def drive(self) -> str:
        """Its name in BOOTSEL mode."""
        return BOOTSEL_SIGNS["RP2040" if self.family == RP2040 else "RP2350"][0]


_PICO_2 = (FLASH + 4 * _MEGABYTE, RP2350_ARM, "20260406-v1.28.0")
MODELS = {
    "pico": Model(
        "RPI_PICO",
        b"Raspberry Pi Pico with RP2040",
        "7942ec963839ecd827887393020e73e6355647a79bc8737bbed7a1ed77145ce9",
        FLASH + 0xA0000,
    ),
    "pico-w": Model(
        "RPI_PICO_W",
        b"Raspberry Pi Pico W with RP2040",
        "4df75d3f740536322ac4c03c107550c0557dda40008834195ba47e8a89a2d2f7",
        FLASH + 0x12C000,
    ),
    "pico2": Model(
        "RPI_PICO2",
        b"Raspberry Pi Pico2 with RP2350",
        "e65ad62ae886a4f56da8ef2c07904fe504b92de69e5ae6489acf881bcf30b6ae",
        FLASH + 0x100000,
        *_PICO_2,
    ),
    "pico2-w": Model(
        "RPI_PICO2_W",
        b"Raspberry Pi Pico 2 W with RP2350",
        "686f0d0bd427ca68d149016808f95765df7921c5845d22ff8ebaec287300fce4",
        FLASH + 0x180000,
        *_PICO_2,
    ),
}


def plugged_model() -> str | None:
    """Return the model of a board in BOOTSEL mode. A W looks like the plain model there."""
    chips = chips_in_bootsel()
    if len(chips) > 1:
        raise EllerError("a Pico and a Pico 2 are both in BOOTSEL mode: name the model")
    return {"RP2040": "pico", "RP2350": "pico2"}[chips.pop()] if chips else None


def official_image(model: Model) -> Path:
    """Return the cached file, which has been checked against the model's hash."""
    import pooch  # only now, as it is slow to load

    name = f"{model.build}-{model.release}.uf2"
    url, downloader = _DOWNLOADS + name, pooch.HTTPDownloader(timeout=_TIMEOUT_SECONDS)
    pooch.get_logger().setLevel(logging.WARNING)  # or it would print advice for programmers
    try:
        return Path(pooch.retrieve(url, model.sha256, name, cache_folder(), downloader=downloader))
    except OSError as error:
        problem = f"cannot download MicroPython ({_first_cause(error)}): get {url}"
        raise EllerError(problem, Advice.GIVE_AN_IMAGE) from None
    except ValueError:
        problem = f"{url} is not the official image: its SHA-256 differs. Try again"
        raise EllerError(problem) from None


def _first_cause(error: BaseException) -> BaseException:
    """Return the error that began it, as the HTTP libraries wrap it in several of their own."""
    return _first_cause(error.__context__) if error.__context__ else error
