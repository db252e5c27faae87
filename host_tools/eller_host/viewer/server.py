"""Serves one maze to a browser on this PC. Every address begins with a random token.

    /TOKEN/                               the page
    /TOKEN/state                          how many rows there are, and what is wrong
    /TOKEN/tile?at=COLUMN,ROW             packed rows
    /TOKEN/farthest                       these three send lines of JSON: progress, then
    /TOKEN/distances?start=X,Y            a result or a problem
    /TOKEN/solution?start=X,Y&finish=X,Y

The page cancels any work by hanging up.
"""

import json
import math
import re
import socket
import threading
import time
from binascii import crc32
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from urllib.parse import quote

from ..errors import EllerError
from ..model import Cell
from ..progress import Meter, Reporter
from .document import document
from .loopback import IDLE_SECONDS, GuardedHandler, HungUp, LoopbackServer
from .scenes import Scene
from .surveyor import MOST_CELLS, Answer, Surveyor

_PORTS = range(20_000, 25_000)  # No system hands these out, and no browser blocks them.
_TILES_AT_ONCE = 3
_TILE_SECONDS = 30.0
_POLL_SECONDS = 0.02  # between checks of whether the page still wants an answer
_PROGRESS_SECONDS = 0.1  # between lines of progress
_FAILURES = (EllerError, OSError, MemoryError, ImportError)


class _Watch(Reporter):
    """Stops the work for one request when its page hangs up, or after `seconds`."""

    def __init__(
        self,
        connection: socket.socket,
        seconds: float = math.inf,
        send_line: Callable[[Answer], None] | None = None,
    ) -> None:
        self._connection, self._seconds, self._send_line = connection, seconds, send_line
        self._began = self._polled = self._reported = time.monotonic()

    def progress(self, meter: Meter) -> None:
        now = time.monotonic()
        if now - self._polled > _POLL_SECONDS:
            self._poll()
        if self._send_line and now - self._reported > _PROGRESS_SECONDS:
            self._reported = now
            self._send_line(
                {"label": meter.label, "share": meter.total and meter.done / meter.total}
            )

    @contextmanager
    def turn(self, turns: threading.Semaphore) -> Iterator[None]:
        while not turns.acquire(timeout=_POLL_SECONDS):
            self._poll()
        try:
            self._poll()
            yield
        finally:
            turns.release()

    def _poll(self) -> None:
        self._polled = time.monotonic()
        if self._polled - self._began > self._seconds:
            raise EllerError(f"this part of the maze takes over {self._seconds:g} seconds to get")
        self._connection.setblocking(False)
        try:
            if not self._connection.recv(1, socket.MSG_PEEK):
                raise HungUp
        except BlockingIOError:
            pass
        except OSError:
            raise HungUp from None
        finally:
            self._connection.settimeout(IDLE_SECONDS)


def _pair(query: dict[str, str], name: str) -> Cell:
    if not (match := re.fullmatch(r"([0-9]{1,15}),([0-9]{1,15})", query.get(name, ""))):
        raise EllerError(f"{name} must be two whole numbers")
    return int(match[1]), int(match[2])


class _Handler(GuardedHandler):
    server: "Viewer"

    def do_GET(self) -> None:
        self.guard(self._answer)

    def _answer(self, name: str, query: dict[str, str]) -> None:
        viewer, surveyor = self.server, self.server.surveyor
        try:
            if name == "":
                facts = viewer.renew_scene().facts() | {"mostCells": MOST_CELLS}
                self.send(b"".join(document(facts)), "text/html; charset=utf-8")
            elif name == "state":
                state = viewer.scene.state()._asdict()
                self.send(json.dumps(state).encode(), "application/json")
            elif name == "tile":
                self._send_tile(*_pair(query, "at"))
            elif name == "farthest":
                self._survey(surveyor.farthest)
            elif name == "distances":
                self._survey(surveyor.distances, _pair(query, "start"))
            elif name == "solution":
                self._survey(surveyor.solution, _pair(query, "start"), _pair(query, "finish"))
            else:
                self.refuse(HTTPStatus.NOT_FOUND, "There is only the maze here.")
        except _FAILURES as error:
            self.refuse(HTTPStatus.UNPROCESSABLE_ENTITY, viewer.scene.explain(error))

    def _send_tile(self, column: int, row: int) -> None:
        watch = _Watch(self.connection, _TILE_SECONDS)
        with watch.turn(self.server.tile_turns):
            tile = self.server.scene.tile(column, row, watch)
        damage = {
            "Lost-Rows": ",".join(map(str, tile.lost)),
            "Problem": quote(tile.problem, errors="replace"),
        }
        self.send(tile.rows, "application/octet-stream", damage if tile.lost else {})

    def _survey(self, question: Callable[..., Answer], *cells: Cell) -> None:
        def send_line(line: Answer) -> None:
            self.write(json.dumps(line).encode() + b"\n")

        self.begin(HTTPStatus.OK, "application/jsonl", {"Connection": "close"})
        watch = _Watch(self.connection, send_line=send_line)
        try:
            with watch.turn(self.server.survey_turns):
                result = question(*cells, watch)
            send_line({"result": result})
        except _FAILURES as error:
            send_line({"problem": self.server.scene.explain(error)})


class Viewer(LoopbackServer):
    def __init__(self, scene: Scene) -> None:
        # A browser keeps walks apart for each port, so a maze has the same port every time.
        port = _PORTS[crc32(scene.identity.encode()) % len(_PORTS)]
        super().__init__(_Handler, "eller view", port)
        self.scene, self.surveyor = scene, Surveyor(scene)
        self.tile_turns = threading.Semaphore(_TILES_AT_ONCE)
        self.survey_turns = threading.Semaphore()
        self._renewing = threading.Lock()

    def renew_scene(self) -> Scene:
        """Return the scene, after opening its file again if that has changed."""
        with self._renewing:
            if (scene := self.scene.renewed()) is not self.scene:
                self.scene, self.surveyor = scene, Surveyor(scene)
            return scene
