"""Puts the firmware on a board that has MicroPython, through mpremote."""

import hashlib
import io
import re
from collections.abc import Callable
from contextlib import closing, redirect_stdout, suppress
from importlib import metadata
from itertools import count
from pathlib import PurePosixPath

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from eller import Maze

from ..errors import EllerError
from ..link.connection import Connection
from ..link.ports import Connector
from ..progress import SILENT, Reporter
from . import boardfile
from .bundle import (
    BOARD_FILE,
    MAIN,
    MAIN_SIGN,
    OWNERS_HASHES,
    PACKAGE,
    SOURCE_NOTE,
    bundle,
    can_compile,
    library,
    package,
)

OLDEST = (1, 23)

_HOW_TO_FLASH = (
    "hold BOOTSEL while you plug the board in, and copy onto its drive the image "
    "from `eller uf2` or from https://micropython.org/download/"
)
_MPY_FORMAT = (6, 3)
# mpy-cross's name for each processor's code in sys.implementation._mpy.
_ARM = {4: "armv6m", 5: "armv7m", 6: "armv7em", 7: "armv7emsp", 8: "armv7emdp"}
_ARCHITECTURES = _ARM | {10: "xtensawin", 11: "rv32imc"}
_HANGS_FROM, _HANGS_BEFORE = (1, 24), (1, 26, 1)  # in its USB write, when the bus suspends
_PICO = "rp2"  # sys.platform on the boards that the server is for
_SPOILS_XTENSA = "1.25.0"  # The kernel crashes on an ESP32 if this version compiles it.
_TRIAL_MAZE = (99, 9, 7)  # its width, height and seed
_FOLDER = 0x4000  # in a file's mode
_REFRESH_SECONDS = 90  # for which e-paper may put Ctrl-C off
_DISPLAY_FAULT = r"(?m)^(eller_board.py\b.*|panel: .* (missing|has failed: .*))$"  # in `info`
_PART = "eller.part"
_STALE_ENDINGS = (".py", ".mpy", ".pyi", ".pyc")  # Source would be imported in place of ours.


def architecture(name: str, version: tuple[int, ...], mpy: int) -> str:
    """Return mpy-cross's name for a board, given sys.implementation's `name`, `version`, `_mpy`."""
    release = _dotted(version)
    if name != "micropython" or version[:2] < OLDEST:
        problem = f"the board has {name} {release}, and eller needs MicroPython 1.23 or later"
        raise EllerError(f"{problem}: {_HOW_TO_FLASH}")
    if (mpy & 255, mpy >> 8 & 3) != _MPY_FORMAT:
        raise EllerError(
            f"MicroPython {release} has a newer .mpy format than this eller: upgrade eller"
        )
    target = _ARCHITECTURES.get(mpy >> 10 & 15)
    if not target:
        raise EllerError("this board's processor is not one of the Pico's or the ESP32's")
    compiler = metadata.version("mpy-cross") if can_compile() else release
    if target == "xtensawin" and compiler.startswith(_SPOILS_XTENSA):
        raise EllerError(
            f"MicroPython {_SPOILS_XTENSA}'s compiler makes code that crashes on this board: "
            "use pip to install a newer mpy-cross on this PC"
        )
    return target


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version[:3]))


def known_fault(version: tuple[int, ...]) -> str | None:
    """Return a warning about this `version` of MicroPython, if it needs one."""
    if not _HANGS_FROM <= version[:3] < _HANGS_BEFORE:
        return None
    return (
        f"Warning: on a board with its own power, MicroPython {_dotted(version)} "
        "hangs if the cable is pulled in mid-stream. `eller uf2` makes an image with one that "
        "does not. If USB powers your board, you can ignore this."
    )


def _files_under(board: SerialTransport, folder: str) -> list[str]:
    files = []
    for entry in board.fs_listdir(folder):
        path = f"{folder}/{entry.name}"
        files += _files_under(board, path) if entry.st_mode & _FOLDER else [path]
    return files


def _set_aside(board: SerialTransport, path: str, pattern: str, say: Callable[[str], None]) -> None:
    """Rename `path` to `pattern`, in whose braces goes a number if that name is taken."""
    names = (pattern.format(n if n > 1 else "") for n in count(1))
    new_name = next(name for name in names if not board.fs_exists(name))
    board.exec(f"os.rename('{path}','{new_name}')")
    say(f"Kept the board's own {path} as {new_name}")


def _is_theirs(board: SerialTransport, path: str) -> bool:
    """Return whether the file at `path` holds work that an install did not put there."""
    if path == MAIN:
        return bool(board.eval(f"open('{MAIN}','rb').read({len(MAIN_SIGN)})") != MAIN_SIGN)
    if path.startswith(PACKAGE):
        return False
    installed = board.fs_readfile(OWNERS_HASHES) if board.fs_exists(OWNERS_HASHES) else b""
    return board.fs_hashfile(path, "sha256").hex().encode() not in installed


def _copy(board: SerialTransport, files: dict[str, bytes], say: Callable[[str], None]) -> None:
    for folder in sorted({str(parent) for path in files for parent in PurePosixPath(path).parents}):
        if folder != "." and not board.fs_exists(folder):
            board.fs_mkdir(folder)
    if board.fs_exists("eller"):  # A copy made by hand would be imported in place of ours.
        _set_aside(board, "eller", "eller_copy{}", say)
    present = _files_under(board, PACKAGE)
    for path in present:
        if path not in files and path.endswith(_STALE_ENDINGS):
            board.fs_rmfile(path)
            say(f"Removed {path}")
    for path, data in files.items():
        there = path in present or (not path.startswith(PACKAGE) and board.fs_exists(path))
        if there and board.fs_hashfile(path, "sha256") == hashlib.sha256(data).digest():
            continue
        # Renamed into place, so that an interruption never leaves half a file.
        board.fs_writefile(_PART, data, chunk_size=1024)
        if there and _is_theirs(board, path):
            stem, _, ending = path.rpartition(".")
            _set_aside(board, path, f"{stem}_before_eller{{}}.{ending}", say)
        board.exec(f"os.rename('{_PART}','{path}')")
        say(f"Copied {path}")


def _install_library(board: SerialTransport, target: str, say: Callable[[str], None]) -> None:
    # A main.py may be using the rest, which must be of the same version.
    signs = f"{PACKAGE}/board.py", f"{PACKAGE}/board.mpy", "eller/board.py"
    is_whole = any(map(board.fs_exists, signs))
    what = "the whole package, as the board has it already" if is_whole else "only the library"
    say(f"Installing {what}, for {target}")
    _copy(board, package(target) if is_whole else library(target), say)
    board.exec("from eller import Maze")
    rows = board.eval(f"[bytes(row.bits) for row in Maze{_TRIAL_MAZE}]")
    if rows != [bytes(row.bits) for row in Maze(*_TRIAL_MAZE)]:
        raise EllerError("the library is installed, but makes a wrong maze on this board")


def install(
    port: str | None,
    board_name: str | None,
    say: Callable[[str], None],
    reporter: Reporter = SILENT,
    only_library: bool = False,
) -> dict[str, str]:
    """Install the firmware, and return the greeting of the restarted board.

    With `only_library`, or on a board that is not a Pico, main.py and the board file are left
    alone, and the greeting is empty.

    `port` is a device or a pyserial URL, or None to find a Pico. `board_name` is as for
    `boardfile.load`, or None to keep the board's own file. `say` is told of each step, and
    `reporter` of the conversation with the board.
    """
    if only_library and board_name:
        raise EllerError("a board file is for the whole firmware, and the library uses none")
    wiring = boardfile.load(board_name or "pico")
    connector = Connector(port)
    try:
        board = SerialTransport(connector.device(), timeout=10)
    except (TransportError, ValueError):
        connector().close()  # fails too, and says why
        raise EllerError("cannot open the port: try again") from None
    try:
        try:
            with redirect_stdout(io.StringIO()):  # mpremote prints what it did not expect
                board.enter_raw_repl(timeout_overall=_REFRESH_SECONDS)
        except TransportError:
            raise EllerError(f"no MicroPython answers on that port: {_HOW_TO_FLASH}") from None
        board.exec("import os\nfrom sys import implementation as i, platform")
        name, version, mpy = board.eval("(i.name, tuple(i.version), getattr(i, '_mpy', 0))")
        target = architecture(name, version, mpy)
        if only_library or board.eval("platform") != _PICO:
            if board_name:
                raise EllerError("a board file is for the server, which runs only on a Pico")
            _install_library(board, target, say)
            board.exit_raw_repl()
            return {}
        if warning := known_fault(version):
            say(warning)
        keeps_its_own = board_name is None and board.fs_exists(BOARD_FILE)
        if keeps_its_own:
            text = board.fs_readfile(BOARD_FILE).decode(errors="replace")
            wiring = boardfile.parse(f"the board's {BOARD_FILE}", text)
        say(f"Installing for {target}. Board file: {wiring.name}")
        if not can_compile():
            say(SOURCE_NOTE)
        _copy(board, bundle(None if keeps_its_own else wiring, target), say)
        board.exit_raw_repl()
    except (TransportError, OSError) as error:
        cause = str(getattr(error, "error_output", error)).strip().splitlines() or ["no answer"]
        raise EllerError(
            f"the install broke off ({cause[-1]}): it is safe to run it again"
        ) from None
    finally:
        with suppress(OSError):
            board.close()
    with closing(Connection(connector, reporter=reporter)) as connection:
        greeting = connection.greet()  # which restarts a board that is at its REPL
        _check_the_display(connection, say)
        return greeting


def _check_the_display(connection: Connection, say: Callable[[str], None]) -> None:
    info = "being drawn"
    while "being drawn" in info:  # E-paper has not been tried until it has shown a picture.
        answer = io.BytesIO()
        connection.type("info", answer.write)
        info = answer.getvalue().decode(errors="replace")
    if fault := re.search(_DISPLAY_FAULT, info):
        raise EllerError(f"eller is installed, but its display is not running: {fault[0]}")
    if wait := re.search(r"to be shown in \d+ s", info):
        say(f"E-paper rests between refreshes, so the first maze is {wait[0]}.")
