"""Takes turns between the links and the parts, and hands each line to whoever answers it.

The terminal's commands and the streamer are imported when first needed, because the widest maze
leaves room for only one of them.
"""

from .. import __version__
from ..compat import TYPE_CHECKING, Callable, const, ticks_diff, ticks_ms
from .console import Console
from .heap import Heap, NoRoom
from .link import Abandoned, Link
from .protocol import MAX_LINE, REQUEST

if TYPE_CHECKING:
    from .commands import Terminal
    from .part import Part
    from .streamer import Streamer

_LONGEST_ERROR = const(256)
_IDLE_MS = const(1000)
_QUIET_MS = const(2000)  # from a wide stream's last request to the return of the parts


class Server:
    """`open_parts` is for `Heap.load_parts`, and returns the screen and the printer, if any."""

    def __init__(
        self,
        links: list[Link],
        heap: Heap,
        open_parts: "Callable[[bool], list[Part]] | None" = None,
        cores: int = 1,
    ) -> None:
        self.consoles = [Console(link, self._offer_key) for link in links]
        self.heap = heap
        self.parts: list[Part] = []
        self._cores = cores
        self._streamer: Streamer | None = None
        self._open_parts = open_parts  # It becomes None once they are open.
        self._last_streamed = ticks_ms()
        for link in links:
            link.on_stall = self._while_stalled

    def start(self, autorun: object = None) -> None:
        """Open the parts, greet on every link, and type the line `autorun` on the last link."""
        self._open_parts_once()
        for console in self.consoles:
            self._tell(console, f"eller {__version__}: type help")
        if isinstance(autorun, str):
            self.consoles[-1].typed_ahead = autorun.encode()[:MAX_LINE] + b"\r"

    def serve(self) -> bool:
        """Answer one waiting line from each link, and return whether there was any.

        If only a restart can make room, NoRoom is raised with the console and the line.
        """
        served = False
        for console in self.consoles:
            try:
                line = console.read_line()
                served = served or console.flooded or line is not None
                if console.arrow >= 0:
                    for part in self.parts:
                        part.arrow(console.arrow)
                if line is not None:
                    self._answer(console, line)
            except NoRoom:
                raise NoRoom(console, line) from None
            except Abandoned:
                pass
            except Exception as error:
                self._report(console, error)
        return served

    def tick(self) -> int:
        """Give the parts their turns, and return how many milliseconds may pass until the next."""
        wait = _IDLE_MS
        if self._open_parts and ticks_diff(ticks_ms(), self._last_streamed) >= _QUIET_MS:
            try:
                self._open_parts_once()
            except NoRoom:
                raise NoRoom(self.consoles[0], b"") from None
        for part in self.parts:
            try:
                wait = min(wait, part.tick())
            except Exception as error:
                if type(error) is not part.last_error:  # It may come back at every turn.
                    part.last_error = type(error)
                    for console in self.consoles:
                        self._report(console, error)
        return wait

    def shut_down(self, restarting: bool) -> None:
        """Stop the second core, save the records and end a print."""
        self.heap.free()
        for part in self.parts:
            part.shut_down(restarting)

    def _answer(self, console: Console, line: bytes) -> None:
        if len(line) > MAX_LINE:
            raise ValueError("the line is too long")
        if line and line[0] == REQUEST:
            self._answer_request(console.link, line)
            return
        if line.strip():
            if self._streamer:
                self._streamer.pause()  # A command may write to flash, which needs both cores.
            if not self.heap.is_fresh:
                self._open_parts_once()
            self._terminal(console).run(line)
        console.prompt()

    def _answer_request(self, link: Link, line: bytes) -> None:
        if not self._streamer:
            from .streamer import Streamer

            self._streamer = Streamer(self.heap, self._cores)
        if self._streamer.answer(link, line) and self._streamer.maze:
            self._last_streamed = ticks_ms()
            for part in self.parts:
                part.show_progress(self._streamer.maze)

    def _terminal(self, console: Console) -> "Terminal":
        from .commands import Terminal

        return Terminal(self, console)

    def _offer_key(self, console: Console, key: int) -> bool:
        return bool(self.parts) and self._terminal(console).offer_key(key)

    def _open_parts_once(self) -> None:
        if self._open_parts:
            self.parts, self._open_parts = self.heap.load_parts(self._open_parts), None

    def _while_stalled(self, stalled: Link) -> None:
        """A reader that has stopped must hold up neither the parts nor the other link."""
        for console in self.consoles:
            if console.link is not stalled and console.watch(True)[0]:
                raise Abandoned
        if self.parts:
            self.tick()

    def _report(self, console: Console, error: Exception) -> None:
        if isinstance(error, MemoryError):
            self.heap.free()  # The stream that holds the memory may be long forgotten.
        text = str(error) if isinstance(error, (ValueError, MemoryError)) else repr(error)
        self._tell(console, "error: " + text[:_LONGEST_ERROR])

    def _tell(self, console: Console, text: str) -> None:
        try:
            console.say(text)
            console.prompt()
        except (Abandoned, MemoryError):
            pass
