"""Makes one drag-and-drop image: official MicroPython, and a file system with the firmware."""

import re
import struct
from pathlib import Path, PurePosixPath

from littlefs import LittleFS

from ..errors import EllerError
from .blocks import PAGE, SECTOR, read_pages, write_pages
from .boardfile import BoardFile
from .bundle import bundle
from .install import OLDEST
from .models import FLASH, MODELS, official_image

_LITTLEFS_2_0 = 0x20000  # the version of the disk format, which every MicroPython reads


def _read_base(data: bytes, name: str, wanted: str | None) -> tuple[dict[int, bytes], str]:
    """Return the pages of a MicroPython image and its model, which must be any that is `wanted`."""
    pages, family = read_pages(data, name)
    flash = b"".join(pages.values())
    version = re.search(rb"MicroPython v(\d+)\.(\d+)", flash)
    if version and (int(version[1]), int(version[2])) < OLDEST:
        raise EllerError(f"{name} is {version[0].decode()}, and eller needs 1.23 or later")
    for key, model in MODELS.items():
        # MicroPython declares where its files are, for picotool to read.
        declared = struct.pack("<II", model.files_at, model.flash_end - model.files_at)
        named = version and model.machine in flash and family == model.family
        if named and declared in flash and min(pages) == FLASH:
            if max(pages) >= model.files_at:
                raise EllerError(f"{name} holds files already: give a plain MicroPython image")
            if wanted not in (None, key):
                raise EllerError(f"{name} is for the {key}, not the {wanted}")
            return pages, key
    raise EllerError(
        f"the flash layout of {name} is not known: give MicroPython for one of "
        f"{', '.join(MODELS)}, or flash that image as it is and run `eller install`"
    )


def _file_system(files: dict[str, bytes], size: int) -> bytes:
    disk = LittleFS(
        block_size=SECTOR, block_count=size // SECTOR, prog_size=PAGE, disk_version=_LITTLEFS_2_0
    )
    for path, data in files.items():
        disk.makedirs(f"/{PurePosixPath(path).parent}", exist_ok=True)
        with disk.open(path, "wb") as file:
            file.write(data)
    return bytes(disk.context.buffer)


def build(board: BoardFile, base: Path | None, model: str | None) -> tuple[bytes, str]:
    """Return an image with the firmware and the board file `board`, and the model that it is for.

    It is built on the MicroPython image `base`, or else on the official one for `model`.
    """
    if module := board.missing_module:
        raise EllerError(
            f"{module}.py must be beside {board.name}, as the image replaces all files"
        )
    image = base or official_image(MODELS[model or "pico"])
    pages, model = _read_base(image.read_bytes(), str(image), model)
    # All of the file system is written, or the board's old directories could outrank ours.
    facts = MODELS[model]
    disk = _file_system(bundle(board, "armv6m"), facts.flash_end - facts.files_at)
    pages |= {facts.files_at + at: disk[at : at + PAGE] for at in range(0, len(disk), PAGE)}
    return write_pages(pages, facts.family), model
