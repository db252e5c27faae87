"""Builds an owner's display, and refuses one that cannot work. It is loaded only for that."""

import gc
import sys

from framebuf import RGB565, FrameBuffer

from ...compat import Any, const, ticks_diff, ticks_ms
from ...draw.pixels import PARTS
from ..mode_table import LAST_LEVEL_BYTES
from .framebuffer import Driver

_WORKING_BYTES = const(44_000)  # for the screen's code, its modes, and a stream beside them
_POWER_UP_MS = const(5000)  # A later start is a soft reset, which a refresh may have just preceded.
_QUICKEST_REFRESH_MS = const(1500)  # of e-paper. Setting it up takes less than half of that.


def open_own(board: dict[str, Any]) -> Driver:
    """DISPLAY is the name of the owner's module, or a display that a program has built."""
    name = board["DISPLAY"]
    if type(name) is not str:
        return _build(None, board)
    gc.collect()
    free = gc.mem_free()
    try:
        driver = _build(__import__(name), board)
        gc.collect()
        needed, spare = free - gc.mem_free(), gc.mem_free() - _WORKING_BYTES
        driver.is_cramped = spare < _WORKING_BYTES and "SLOW" not in board
        if driver.is_cramped and spare >= LAST_LEVEL_BYTES:  # Later no piece would be this large.
            driver.level_memory = bytearray(LAST_LEVEL_BYTES)
        if spare >= 0:
            return driver
    except MemoryError as error:  # It names the bytes that were asked for in vain.
        needed = free - gc.mem_free() + sum(int(n) for n in str(error).split() if n.isdigit())
    except (Exception, SystemExit) as error:
        raise ValueError(f"the DISPLAY {name} has failed: {error!r}") from None
    sys.modules.pop(name, None)
    room = f"it needs at least {needed} bytes, and there are {free - _WORKING_BYTES}"
    raise MemoryError(f"the DISPLAY {name} does not fit in memory: {room}")


def _build(owner: Any, board: dict[str, Any]) -> Driver:
    """This tells `board` whether the display `has_colour`, which BITS alone does not say."""
    began = ticks_ms()
    display = owner.build() if owner else board["DISPLAY"]
    driver = Driver(owner, display, board)
    driver.wait_until_ready()
    was_cleared = ticks_diff(ticks_ms(), began) >= _QUICKEST_REFRESH_MS
    driver.may_refresh_at_once = was_cleared or 0 <= began < _POWER_UP_MS
    if "SLOW" in board:
        driver.light(0)  # This comes before anything else that could fail.
    for name in ("show", "sleep") if "SLOW" in board else ("show",):
        if not driver.function(name):
            raise ValueError(f"it has no {name}(), so its module needs a function {name}(display)")
    frame = display if hasattr(display, "blit") else _held_frame(display, board["BITS"])
    if isinstance(frame, FrameBuffer) and not _has_pixel(
        frame, driver.width - 1, driver.height - 1
    ):
        raise ValueError(f"its buffer is narrower or lower than SIZE = {board['SIZE']}")
    driver.set_colours((0,) * len(PARTS))  # so that a faulty colour() is found now
    driver.frame, board["has_colour"] = frame, driver.has_colour
    return driver


def _has_pixel(frame: FrameBuffer, x: int, y: int) -> bool:
    """A driver may have its own idea of `pixel`, so this tries to copy it instead."""
    copy = bytearray(b"no")
    FrameBuffer(copy, 1, 1, RGB565).blit(frame, -x, -y)
    return copy != b"no"


def _held_frame(display: Any, bits: int) -> Any:
    """Return the one FrameBuffer among the display's attributes that has so many bits a pixel."""
    frames = [held for held in display.__dict__.values() if type(held) is FrameBuffer]
    for frame in frames:
        frame.pixel(0, 0, 0xFFFF)  # It keeps as many of these bits as a pixel has.
    frames = [frame for frame in frames if frame.pixel(0, 0) == (1 << bits) - 1]
    if len(frames) != 1:
        raise ValueError(f"it has no blit(), and holds {len(frames)} FrameBuffers of BITS = {bits}")
    return frames[0]
