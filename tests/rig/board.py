"""An emulated board that a test can step, type at, or hand to a real client over TCP."""

import ast
import select
import socket
import tempfile
import textwrap
import threading
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest import mock

from eller_host.link.connection import Connection
from eller_host.link.ports import READ_SECONDS
from eller_host.link.streamed import Streamed
from eller_host.provision import boardfile, uf2
from eller_host.provision.bundle import BOARD_FILE, bundle

from .image import find_image

PACKET_NANOSECONDS = 90_000  # fitted to a real board's USB speed, which tests/bench/cache.py checks
PROMPT = b"eller> "


@cache
def firmware_files():
    return bundle(boardfile.load("pico"), "armv6m")


def source_files():
    """For `flashed`: the firmware's source in place of the compiled files."""
    with mock.patch("eller_host.provision.bundle.can_compile", lambda: False):
        source = bundle(boardfile.load("pico"), "armv6m")
    return dict.fromkeys(firmware_files().keys() - source.keys()) | {
        path: data for path, data in source.items() if path != BOARD_FILE
    }


class Port:
    """A serial port for the real client, on which time is the emulator's."""

    in_waiting = 0

    def __init__(self, pico, line):
        self._pico, self._line = pico, line

    def read(self, size):
        heard, end = self._line.received, self._pico.seconds + READ_SECONDS
        while len(heard) < size and self._pico.seconds < end:
            self._pico.step(0.0005)
        data = bytes(heard[:size])
        del heard[:size]
        return data

    def write(self, data):
        self._line.sent += data

    def close(self):
        pass


class Board:
    """An emulator gives it `usb`, `connected`, `seconds` and `step`."""

    _raw = False

    @classmethod
    def flashed(cls, board="pico", extra="", base=None, files=None):
        """With the image that `eller uf2` makes.

        `extra` is added to the board file. `files` are added to the flash, or taken off if None.
        """
        wiring = boardfile.parse(board, boardfile.load(board).text + extra)
        wanted = firmware_files() | {BOARD_FILE: wiring.text.encode()} | (files or {})
        wanted = {path: data for path, data in wanted.items() if data is not None}
        with mock.patch.object(uf2, "bundle", lambda *_: wanted):
            data, model = uf2.build(boardfile.load("pico"), base or find_image(), None)
        with tempfile.TemporaryDirectory() as folder:
            image = Path(folder, "eller.uf2")
            image.write_bytes(data)
            return cls(image, model)

    def run(self, seconds):
        end = self.seconds + seconds
        while self.seconds < end:
            self.step(min(0.02, end - self.seconds) + 1e-6)

    def until(self, condition, seconds=20):
        end = self.seconds + seconds
        while not condition():
            assert self.seconds < end, f"timed out, having heard {bytes(self.usb.received[-600:])}"
            self.step()

    def expect(self, ending, seconds=20):
        """What USB has said, up to and with `ending`."""
        heard = self.usb.received
        self.until(lambda: ending in heard, seconds)
        text = bytes(heard[: heard.index(ending) + len(ending)])
        del heard[: len(text)]
        return text

    def boot(self):
        self.until(lambda: self.connected)
        self.usb.sent += b"$\r"  # the greeting may have been said before USB was up
        self.expect(b"damaged request\r\n" + PROMPT)
        return self

    def type(self, line):
        """The server's answer to a line, less the echo and the prompt."""
        self.usb.sent += line.encode() + b"\r"
        text = self.expect(PROMPT).decode().replace("\r\n", "\n")
        return text[text.index("\n") + 1 : -len(PROMPT)]

    def widest_typed(self):
        self.usb.received.clear()
        return int(self.type("info").split("widest: ")[1].split()[0])

    def python(self, code, seconds=60):
        """Run code at the raw REPL, and return the last thing that it prints, evaluated."""
        if not self._raw:
            self.until(lambda: self.connected)
            self.usb.sent += b"\x03"
            self.run(0.1)
            self.usb.sent += b"\x03\x01"
            self.expect(b"raw REPL; CTRL-B to exit\r\n>")
            self.usb.sent += b"\x04"
            self.expect(b"raw REPL; CTRL-B to exit\r\n>")
            self._raw = True
        self.usb.sent += textwrap.dedent(code).encode() + b"\x04"
        self.printed, errors, _ = self.expect(b"\x04>", seconds)[2:].decode().split("\x04")
        assert not errors, errors
        try:
            return ast.literal_eval(self.printed.splitlines()[-1])
        except (IndexError, SyntaxError, ValueError):
            return None

    def interrupt_and_evaluate(self, expression):
        """At the REPL that Ctrl-C leads to, where main.py's modules are still loaded."""
        self.usb.sent += b"\x03"
        self.expect(b">>> ")
        self.usb.sent += expression.encode() + b"\r"
        return ast.literal_eval(self.expect(b">>> ").decode().splitlines()[1])

    def connection(self, line=None):
        return Connection(lambda: Port(self, line or self.usb))

    def stream(self, width, height, seed=1, line=None):
        return Streamed(self.connection(line), width, height, seed, None, None)

    @contextmanager
    def serving(self, line=None):
        """Run in the background, no faster than a real Pico, and yield a pyserial URL."""
        stop = threading.Event()
        self._raw = False
        with socket.create_server(("127.0.0.1", 0)) as listener:
            thread = threading.Thread(target=self._serve, args=(listener, line or self.usb, stop))
            thread.start()
            try:
                yield f"socket://127.0.0.1:{listener.getsockname()[1]}"
            finally:
                stop.set()
                thread.join()

    def _serve(self, listener, line, stop):
        client = None
        while not stop.is_set():
            began, emulated = time.monotonic(), self.seconds
            self.step()
            ahead = self.seconds - emulated - (time.monotonic() - began)
            try:
                if client and line.received:
                    client.sendall(line.received)
                line.received.clear()
                if select.select([client or listener], [], [], max(0, ahead))[0]:
                    if client is None:
                        client = listener.accept()[0]
                        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    elif data := client.recv(4096):
                        line.sent += data
                    else:
                        raise ConnectionError
            except OSError:
                client.close()
                client = None
        if client:
            client.close()
