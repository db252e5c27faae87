"""Serves a simulated board's page. Every address begins with a random token.

GET  /TOKEN/                               the page
GET  /TOKEN/news?frames=N&text=N&paper=N   waits for more than the page has seen, and sends it:
                                           a line of JSON, then any new picture as RGB
POST /TOKEN/press?pin=N,N                  one button or more go down at once
POST /TOKEN/release?pin=N,N                and up
POST /TOKEN/type                           the body is typed at the board's terminal
"""

import json
import re
from http import HTTPStatus
from importlib.resources import files

from eller.printer.receipt import LINE_BYTES

from ..provision.boardfile import BoardFile
from ..viewer.document import assemble
from ..viewer.loopback import GuardedHandler, LoopbackServer
from .layouts import controls
from .live import LiveBoard, Progress

_NEWS_SECONDS = 20  # before the page is told that there is no news
_MOST_TYPED = 4096  # bytes at once


def _number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch("[0-9]{1,15}", text) else None


class _Handler(GuardedHandler):
    server: "Simulator"

    def do_GET(self) -> None:
        self.guard(self._get)

    def do_POST(self) -> None:
        self.guard(self._post)

    def _get(self, name: str, query: dict[str, str]) -> None:
        if name == "":
            page = assemble(files(__package__) / "page", self.server.facts)
            self.send(page.encode(), "text/html; charset=utf-8")
        elif name == "news":
            seen = Progress(*(_number(query.get(field)) or 0 for field in Progress._fields))
            news, picture = self.server.live.news(seen, _NEWS_SECONDS)
            self.send(json.dumps(news).encode() + b"\n" + picture, "application/octet-stream")
        else:
            self.refuse(HTTPStatus.NOT_FOUND, "There is only the board here.")

    def _post(self, name: str, query: dict[str, str]) -> None:
        live, size = self.server.live, _number(self.headers.get("Content-Length", "0"))
        if size is None or size > _MOST_TYPED:
            self.close_connection = True
            self.refuse(HTTPStatus.BAD_REQUEST, f"Send at most {_MOST_TYPED} bytes at once.")
            return
        body, pins = self.rfile.read(size), set(query.get("pin", "").split(","))
        if name == "type":
            live.type(body)
        elif name in ("press", "release") and pins <= self.server.pins:
            live.presses.add(set(map(int, pins)), name == "press")
        else:
            self.refuse(HTTPStatus.NOT_FOUND, "This board has no such button.")
            return
        self.send(b"", "text/plain")


class Simulator(LoopbackServer):
    def __init__(self, board: BoardFile, live: LiveBoard) -> None:
        super().__init__(_Handler, "eller sim")
        wiring, self.live = board.settings, live
        pins = [*wiring.get("BUTTONS", {}).values(), *wiring.get("JOYSTICK", {}).values()]
        pins.append(wiring.get("PRINTER", {}).get("button"))
        self.pins = {str(pin) for pin in pins if pin is not None}
        self.facts = controls(wiring) | {
            "name": board.name,
            "summary": board.summary,
            "size": wiring.get("SIZE"),
            "paperBytes": LINE_BYTES if "PRINTER" in wiring else 0,
        }
