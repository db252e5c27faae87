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
import secrets
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qsl, quote

from ..errors import EllerError
from ..model import Cell
from ..progress import Meter, Reporter
from .document import document
from .scenes import Scene
from .surveyor import MOST_CELLS, Answer, Surveyor

_HOST = "127.0.0.1"
_TILES_AT_ONCE = 3
_TILE_SECONDS = 30.0
_POLL_SECONDS = 0.02  # between checks of whether the page still wants an answer
_PROGRESS_SECONDS = 0.1  # between lines of progress
_IDLE_SECONDS = 60  # before a silent connection is closed
_FAILURES = (EllerError, OSError, MemoryError, ImportError)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _HungUp(Exception):
    """The page no longer wants the answer."""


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
                raise _HungUp
        except BlockingIOError:
            pass
        except OSError:
            raise _HungUp from None
        finally:
            self._connection.settimeout(_IDLE_SECONDS)


def _pair(query: dict[str, str], name: str) -> Cell:
    if not (match := re.fullmatch(r"([0-9]{1,15}),([0-9]{1,15})", query.get(name, ""))):
        raise EllerError(f"{name} must be two whole numbers")
    return int(match[1]), int(match[2])


class _Handler(BaseHTTPRequestHandler):
    server: "Viewer"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = _IDLE_SECONDS

    def do_GET(self) -> None:
        viewer, surveyor = self.server, self.server.surveyor
        path, _, parameters = self.path.partition("?")
        token, slash, name = path.removeprefix("/").partition("/")
        ours = secrets.compare_digest(token.encode(), viewer.token.encode())
        if not (ours and slash and self.headers["Host"] in viewer.hosts):
            self._refuse(HTTPStatus.FORBIDDEN, "Open the whole address that eller view printed.")
            return
        query = dict(parse_qsl(parameters))
        try:
            if name == "":
                facts = viewer.scene.facts() | {"mostCells": MOST_CELLS}
                self._send(b"".join(document(facts)), "text/html; charset=utf-8")
            elif name == "state":
                state = viewer.scene.state()._asdict()
                self._send(json.dumps(state).encode(), "application/json")
            elif name == "tile":
                self._send_tile(*_pair(query, "at"))
            elif name == "farthest":
                self._survey(surveyor.farthest)
            elif name == "distances":
                self._survey(surveyor.distances, _pair(query, "start"))
            elif name == "solution":
                self._survey(surveyor.solution, _pair(query, "start"), _pair(query, "finish"))
            else:
                self._refuse(HTTPStatus.NOT_FOUND, "There is only the maze here.")
        except _FAILURES as error:
            self._refuse(HTTPStatus.UNPROCESSABLE_ENTITY, viewer.scene.explain(error))

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing, as addresses hold the token and are of no use on the terminal."""

    def _send_tile(self, column: int, row: int) -> None:
        watch = _Watch(self.connection, _TILE_SECONDS)
        with watch.turn(self.server.tile_turns):
            tile = self.server.scene.tile(column, row, watch)
        damage = {
            "Lost-Rows": ",".join(map(str, tile.lost)),
            "Problem": quote(tile.problem, errors="replace"),
        }
        self._send(tile.rows, "application/octet-stream", damage if tile.lost else {})

    def _survey(self, question: Callable[..., Answer], *cells: Cell) -> None:
        def send_line(line: Answer) -> None:
            self._write(json.dumps(line).encode() + b"\n")

        self._begin(HTTPStatus.OK, "application/jsonl", {"Connection": "close"})
        watch = _Watch(self.connection, send_line=send_line)
        try:
            with watch.turn(self.server.survey_turns):
                result = question(*cells, watch)
            send_line({"result": result})
        except _FAILURES as error:
            send_line({"problem": self.server.scene.explain(error)})

    def _refuse(self, status: HTTPStatus, why: str) -> None:
        self._send(why.encode(errors="replace"), "text/plain; charset=utf-8", status=status)

    def _send(
        self,
        body: bytes,
        kind: str,
        headers: dict[str, str] | None = None,
        status: HTTPStatus = HTTPStatus.OK,
    ) -> None:
        self._begin(status, kind, {"Content-Length": str(len(body)), **(headers or {})})
        self._write(body)

    def _begin(self, status: HTTPStatus, kind: str, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": kind, **_HEADERS, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def _write(self, data: bytes) -> None:
        try:
            self.wfile.write(data)
        except OSError:
            raise _HungUp from None


class Viewer(ThreadingTCPServer):
    """Listens at `address` as soon as it is made, and answers inside `serving`."""

    daemon_threads = True
    request_queue_size = 64  # a page that is flung across the maze opens many connections

    def __init__(self, scene: Scene) -> None:
        super().__init__((_HOST, 0), _Handler)
        port = self.socket.getsockname()[1]
        self.scene, self.surveyor = scene, Surveyor(scene)
        self.token = secrets.token_urlsafe(16)
        self.hosts = (f"{_HOST}:{port}", f"localhost:{port}")
        self.address = f"http://{_HOST}:{port}/{self.token}/"
        self.tile_turns = threading.Semaphore(_TILES_AT_ONCE)
        self.survey_turns = threading.Semaphore()
        self._connections: set[socket.socket] = set()

    @contextmanager
    def serving(self) -> Iterator[None]:
        threading.Thread(target=self.serve_forever, args=(_PROGRESS_SECONDS,), daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()
            self.server_close()
            for connection in list(self._connections):  # which stops their work
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)

    def finish_request(self, request: object, client_address: tuple[str, int]) -> None:
        assert isinstance(request, socket.socket)
        self._connections.add(request)
        try:
            super().finish_request(request, client_address)
        finally:
            self._connections.discard(request)

    def handle_error(self, request: object, client_address: tuple[str, int]) -> None:
        stopped = self.socket.fileno() < 0  # then the maze may be closed under a request
        if not (stopped or isinstance(sys.exception(), _HungUp | OSError)):
            super().handle_error(request, client_address)  # type: ignore[arg-type]
