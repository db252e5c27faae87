"""Finds a MicroPython image for the emulator."""

import os
import re
from functools import cache
from pathlib import Path

from rp2040py.boards import BOARDS, resolve_firmware

from eller_host.provision.blocks import read_pages

HOW = "no Pico image: set PICO_UF2 to a MicroPython .uf2, go online, or run `make pico-image`"
CACHES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


@cache
def find_image():
    if "PICO_UF2" in os.environ:
        return Path(os.environ["PICO_UF2"])
    if (built := CACHES / "pico-micropython" / "RPI_PICO.uf2").exists():
        return built
    try:
        image = resolve_firmware(BOARDS["pico"], "micropython", "1.27.0").image
    except OSError:
        return None
    return image and Path(image)


def minor_version(image):
    """Of the MicroPython in it: 23 for 1.23.0."""
    pages, _ = read_pages(image.read_bytes(), image.name)
    return int(re.search(rb"MicroPython v1\.(\d+)", b"".join(pages.values()))[1])


def further_images():
    """The Pico 2's from `make pico-image`, and all in the folder that PICO_IMAGES names."""
    folder = os.environ.get("PICO_IMAGES")
    built = (CACHES / "pico-micropython").glob("RPI_PICO2.uf2")
    return [*built, *(sorted(Path(folder).resolve().glob("*.uf2")) if folder else ())]


def official_image():
    """The one that `eller uf2` would download, if it is in PICO_IMAGES. Figures are taken on it."""
    name = "RPI_PICO-20251209-v1.27.0.uf2"
    return next((path for path in further_images() if path.name == name), None) or find_image()
