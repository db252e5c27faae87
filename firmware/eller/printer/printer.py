"""Drives a TTL thermal printer from the server's loop, without ever waiting for it."""

from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from machine import UART, Pin

from ..compat import Any, Command, Iterator, const
from ..core import recipe
from ..core.words import parse, parse_size
from ..device.buttons import Controls
from ..device.pins import uart_number
from ..maze import Maze
from ..server.part import POLL_MS, Part
from . import receipt

_HELP = """print WIDTHxHEIGHT [seed=N] [no-winding] [join=P] [drop=P] [braid=P]
       print a maze. Height inf is endless, until a key or print stop closes it"""
_BUTTON_SIZE = "24x32"
_ENTER_AND_ESCAPE = const(b"\r\n\x1b")
_USE_BUSY_PIN = const(b"\x1da\x20")
_SET_HEAT = const(b"\x1b7")  # then the dots to heat at once, the heating time and the rest time

_BAUD = const(9600)
_BITS_PER_BYTE = const(10)
_LINE_MS = const(30)  # for a line of dots, as Adafruit's driver allows
_BOOT_MS = const(500)  # from power-up until the printer listens
_ANSWER_MS = const(300)
_MAX_UNANSWERED = const(3)  # A printer that has never answered is then assumed to be unable to.
_PAPER_POLL_MS = const(500)
_BYTES_PER_BUSY_CHECK = const(16)
_BYTES_PER_PAUSE = const(200)  # with no busy pin: four lines of dots and their header
_HELD_UP_MS = const(2000)  # A printer that is busy for longer is not just printing.
_LAST_BYTE_MS = const(2)  # at 9600 baud
_SHUT_DOWN_MS = const(300)  # the longest wait for a busy printer before a restart
_LONGEST_WAIT_MS = const(60_000)  # A longer one means that the clock has wrapped round.


class Printer(Part):
    """A print is a generator, which yields the milliseconds to wait before its next step."""

    def __init__(self, board: dict[str, Any]) -> None:
        wiring = board["PRINTER"]
        self._baud: int = wiring.get("baud", _BAUD)
        pins: dict[str, Any] = {"tx": Pin(wiring["tx"])}
        self._paper_query = None
        if "rx" in wiring:
            pins["rx"] = Pin(wiring["rx"], pull=Pin.PULL_UP)
            self._paper_query = receipt.PAPER_QUERIES[board.get("PAPER_QUERY", "DLE EOT")]
        self._uart = UART(uart_number(wiring["tx"]), self._baud, txbuf=256, **pins)
        self._busy_number = wiring.get("busy")
        self._busy = Pin(wiring["busy"], Pin.IN, Pin.PULL_UP) if "busy" in wiring else None
        self._band_lines: int = wiring.get("band", receipt.BAND_LINES)
        self._settings = _SET_HEAT + bytes(wiring["heat"]) if "heat" in wiring else b""
        if self._busy:
            self._settings += _USE_BUSY_PIN
        self._button = Controls({"print": wiring["button"]} if "button" in wiring else {}, {})
        self._maze: Maze | None = None
        self._job: Iterator[int] | None = None
        self._state = "idle"
        self._closing = False
        self._due = ticks_add(ticks_ms(), _BOOT_MS)
        self._chunk_bytes = _BYTES_PER_BUSY_CHECK if self._busy else _BYTES_PER_PAUSE
        # The bytes that the printer still expects of a band. If bands go in several chunks, one may
        # have been cut short before this boot. Zeros complete it, and are ignored outside a band.
        band_bytes = self._band_lines * receipt.LINE_BYTES
        self._unsent = band_bytes if band_bytes > self._chunk_bytes else 0

    def commands(self) -> list[Command]:
        return [("print", _HELP, self._print_command)]

    def describe(self) -> str:
        if not self._maze:
            return "printer: idle"
        text = f"printer: {self._state}, row {self._maze.y} of {self._maze}"
        if self._state == "busy":
            text += f"\nthe busy pin, GP{self._busy_number}, stays high: check the paper and DTR"
        return text

    def tick(self) -> int:
        if self._button.poll(False):
            if self._job:
                self._close()
            else:
                self._start([_BUTTON_SIZE])
        if not self._job:
            return POLL_MS
        early = ticks_diff(self._due, ticks_ms())
        if 0 < early <= _LONGEST_WAIT_MS:
            return min(early, POLL_MS)
        try:
            wait = next(self._job)
        except StopIteration:
            self._job, self._state, wait = None, "done", 0
        self._due = ticks_add(ticks_ms(), wait)
        return 0

    def takes_key(self, key: int) -> bool:
        """A key closes an endless maze, unless it is a control code that a program has sent."""
        endless = self._job and self._maze and self._maze.height is None
        if not endless or (key < ord(" ") and bytes((key,)) not in _ENTER_AND_ESCAPE):
            return False
        self._close()
        return True

    def shut_down(self, restarting: bool) -> None:
        """Complete the band that is half sent, and feed the paper past the tear-off bar."""
        if self._state == "shut down":  # Ctrl-C has come during a restart.
            return
        if self._job:
            if self._unsent:  # The printer may still need its time for the latest chunk.
                sleep_ms(max(0, min(ticks_diff(self._due, ticks_ms()), _SHUT_DOWN_MS)))
            began = ticks_ms()
            for wait in self._complete_band(b"\n" * receipt.TEAR_OFF_LINES):
                if ticks_diff(ticks_ms(), began) > _SHUT_DOWN_MS:
                    break
                sleep_ms(wait)
        self._uart.flush()
        self._state = "shut down"
        # MicroPython 1.23 flushes all but a byte, and leaves the UART on through a soft reset.
        sleep_ms(_LAST_BYTE_MS)
        self._uart.deinit()

    def _print_command(self, words: list[str]) -> str:
        if words == ["stop"]:
            self._close()
        else:
            self._start(words)
        return self.describe()

    def _start(self, words: list[str]) -> None:
        if self._job:
            raise ValueError("a maze is being printed: print stop closes it")
        width, height = parse_size(words, "print 24x200")
        options, unknown = parse(words[1:], ("join", "drop", "braid"))
        if unknown:
            raise ValueError(f"unknown option '{unknown[0]}': type help")
        maze = Maze(recipe.whole("width", width, 1, receipt.MAX_WIDTH), height, **options)
        self._maze, self._job, self._state = maze, self._print(maze), "printing"
        self._closing = False

    def _close(self) -> None:
        """Make the next row the last. Asked again while the printer is held up, give up."""
        if self._maze and self._job:
            if self._closing and self._state != "printing":
                self._job, self._state = None, "given up"
            self._closing = True
            self._maze.finish()

    def _print(self, maze: Maze) -> Iterator[int]:
        self._unanswered, self._has_answered = 0, False
        if self._busy:
            yield self._send(_USE_BUSY_PIN)  # Until the printer has had this, the pin is high.
        yield from self._complete_band(b"")
        rows = (row.bits for row in maze.reused_rows())
        for piece, lines in receipt.pieces(maze, rows, maze.__str__, band_lines=self._band_lines):
            if lines:
                yield from self._wait_for_paper()
                yield from self._send_in_chunks(piece, lines)
            else:  # This is the reset, which undoes the settings.
                yield from self._send_in_chunks(bytes(piece) + self._settings, 0)

    def _complete_band(self, then: bytes) -> Iterator[int]:
        return self._send_in_chunks(bytes(self._unsent) + then, self._unsent // receipt.LINE_BYTES)

    def _send_in_chunks(self, data: bytes | memoryview, lines: int) -> Iterator[int]:
        """Obey the busy pin, or else allow time for the `lines` of dots that `data` prints."""
        for at in range(0, len(data), self._chunk_bytes):
            yield from self._wait_while_busy()
            chunk = data[at : at + self._chunk_bytes]
            # Ctrl-C may come between any two lines, and only too many zeros are harmless.
            self._unsent = len(data) - at
            wire_ms = self._send(chunk)
            self._unsent -= len(chunk)
            yield wire_ms + (0 if self._busy else lines * _LINE_MS * len(chunk) // len(data))

    def _send(self, data: bytes | memoryview) -> int:
        """Return the milliseconds that it takes on the wire. The UART has room for any chunk."""
        self._uart.write(data)
        return 1 + 1000 * _BITS_PER_BYTE * len(data) // self._baud

    def _wait_while_busy(self) -> Iterator[int]:
        began = ticks_ms()
        while self._busy and self._busy():
            if ticks_diff(ticks_ms(), began) > _HELD_UP_MS:
                self._state = "busy"
            yield 1
        self._state = "printing"

    def _wait_for_paper(self) -> Iterator[int]:
        while self._paper_query and self._unanswered < _MAX_UNANSWERED:
            question, no_paper = self._paper_query
            yield from self._wait_while_busy()
            self._uart.read()
            asked = ticks_ms()
            yield self._send(question)
            while not self._uart.any() and ticks_diff(ticks_ms(), asked) < _ANSWER_MS:
                yield 1
            answer = self._uart.read()
            if answer:
                self._has_answered = True
                if not answer[-1] & no_paper:
                    break
                self._state = "out of paper"
                yield _PAPER_POLL_MS
            elif self._has_answered:
                self._state = "not answering"
            else:
                self._unanswered += 1
        self._state = "printing"
