"""A web server for one page on this PC, which the viewer and the simulator both extend.

It listens only on loopback. Every address begins with a random token, so other users and other
pages cannot reach it, and the Host header must be its own, which stops DNS rebinding.
"""

import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qsl

IDLE_SECONDS = 60  # before a silent connection is closed
_HOST = "127.0.0.1"
_POLL_SECONDS = 0.1  # between checks of whether to shut down
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class HungUp(Exception):
    """The page no longer wants the answer."""


class GuardedHandler(BaseHTTPRequestHandler):
    """Each `do_` method of a subclass passes its work to `guard`."""

    server: "LoopbackServer"
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = IDLE_SECONDS

    def guard(self, answer: Callable[[str, dict[str, str]], None]) -> None:
        """Refuse a stranger, or call `answer` with the name after the token and the query."""
        path, _, parameters = self.path.partition("?")
        token, slash, name = path.removeprefix("/").partition("/")
        ours = secrets.compare_digest(token.encode(), self.server.token.encode())
        if ours and slash and self.headers["Host"] in self.server.hosts:
            answer(name, dict(parse_qsl(parameters)))
        else:
            self.close_connection = True  # A body that was not read must not pass for a request.
            why = f"Open the whole address that {self.server.command} printed."
            self.refuse(HTTPStatus.FORBIDDEN, why)

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing, as addresses hold the token and are of no use on the terminal."""

    def refuse(self, status: HTTPStatus, why: str) -> None:
        self.send(why.encode(errors="replace"), "text/plain; charset=utf-8", status=status)

    def send(
        self,
        body: bytes,
        kind: str,
        headers: dict[str, str] | None = None,
        status: HTTPStatus = HTTPStatus.OK,
    ) -> None:
        self.begin(status, kind, {"Content-Length": str(len(body)), **(headers or {})})
        self.write(body)

    def begin(self, status: HTTPStatus, kind: str, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": kind, **_HEADERS, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def write(self, data: bytes) -> None:
        try:
            self.wfile.write(data)
        except OSError:
            raise HungUp from None


class LoopbackServer(ThreadingTCPServer):
    """Listens at `address` as soon as it is made, and answers inside `serving`.

    `command` is the one that prints the address, such as "eller view". If `port` is 0 or is taken,
    any free one is used.
    """

    allow_reuse_address = sys.platform != "win32"  # where it would share a port that is in use
    daemon_threads = True
    request_queue_size = 64  # a page that is flung across the maze opens many connections

    def __init__(self, handler: type[GuardedHandler], command: str, port: int = 0) -> None:
        try:
            super().__init__((_HOST, port), handler)
        except OSError:
            super().__init__((_HOST, 0), handler)
        port = self.socket.getsockname()[1]
        self.command = command
        self.token = secrets.token_urlsafe(16)
        self.hosts = (f"{_HOST}:{port}", f"localhost:{port}")
        self.address = f"http://{_HOST}:{port}/{self.token}/"
        self._connections: set[socket.socket] = set()

    @contextmanager
    def serving(self, open_browser: bool = False) -> Iterator[None]:
        threading.Thread(target=self.serve_forever, args=(_POLL_SECONDS,), daemon=True).start()
        if open_browser:  # in a thread, as some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(self.address,), daemon=True).start()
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
        stopped = self.socket.fileno() < 0  # then what a request works on may be closed under it
        if not (stopped or isinstance(sys.exception(), HungUp | OSError)):
            super().handle_error(request, client_address)  # type: ignore[arg-type]
