"""The screen's modes and games on a display of your own, for a program with its own main loop."""

from .compat import Any
from .server.part import Part
from .wiring.parts import open_screen


def show_mazes(display: Any, size: tuple[int, int], bits: int, **settings: Any) -> Part:
    """Return a screen on `display`, which is or holds a FrameBuffer, and has `show()`.

    `size` is its width and height, and `bits` its bits for each pixel. The `settings` are those of
    a board file, such as BUTTONS or START. Call the screen's `tick()` again and again: it works
    for a moment, and returns how many milliseconds may pass until the next call.
    """
    from .wiring.boardfile import check

    settings.update(PANEL="framebuf", SIZE=size, BITS=bits, DISPLAY="display")
    check(settings)
    settings["DISPLAY"] = display
    return open_screen(settings)
