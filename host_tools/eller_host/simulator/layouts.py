"""Where a board's buttons and joystick are, and which keys stand for them on the page."""

import re
from dataclasses import dataclass
from typing import Any

from eller.server.part import DIRECTIONS

from ..provision import boardfile

_TOP, _RIGHT, _BOTTOM, _LEFT = range(4)
_SAME_MODULE = ("PANEL", "SIZE", "SPI")  # A board file that agrees in these is for the same board.


@dataclass(frozen=True)
class _Layout:
    """As the board lies when its picture is upright at `degrees`.

    `buttons` has the pins along each side of the panel, in clockwise order.
    """

    degrees: int
    buttons: dict[int, tuple[int, ...]]
    stick: int = _BOTTOM  # its side
    stick_press: int | None = None  # its pin


_PIMORONI = _Layout(90, {_LEFT: (13, 12), _RIGHT: (14, 15)})
_LAYOUTS = {
    "pimoroni-display": _PIMORONI,
    "pimoroni-display-2": _PIMORONI,
    "waveshare-lcd-0.96": _Layout(270, {_RIGHT: (15, 17)}, _LEFT, 3),
    "waveshare-lcd-1.14": _Layout(90, {_RIGHT: (15, 17)}, _LEFT, 3),
    "waveshare-lcd-1.3": _Layout(90, {_RIGHT: (15, 17, 19, 21)}, _LEFT, 3),
    "waveshare-lcd-1.44": _Layout(90, {_RIGHT: (3, 2, 17, 15)}),
    "waveshare-oled-1.3": _Layout(90, {_RIGHT: (17, 15)}),
}


def stock_board_for(wiring: dict[str, Any]) -> boardfile.BoardFile | None:
    """Return the stock board file for the same plug-on board, if there is one."""
    for stock in map(boardfile.load, _LAYOUTS):
        if all(wiring.get(setting) == stock.settings[setting] for setting in _SAME_MODULE):
            return stock
    return None


def controls(wiring: dict[str, Any]) -> dict[str, Any]:
    """Return the `buttons` and the `stick` as page/types.js describes them.

    Buttons whose place is not known are put in a row below the panel.
    """
    stock, joystick = stock_board_for(wiring), wiring.get("JOYSTICK", {})
    layout = _LAYOUTS[stock.name] if stock else _Layout(wiring.get("ROTATE", 0), {})
    actions = {pin: action for action, pin in wiring.get("BUTTONS", {}).items()}
    labels = {pin: wiring.get("LABELS", {}).get(actions[pin], f"GP{pin}") for pin in actions}
    if "button" in wiring.get("PRINTER", {}):
        pin = wiring["PRINTER"]["button"]
        actions[pin], labels[pin] = "print", f"GP{pin}"

    stick, on_stick = None, []
    if any(pin not in actions for pin in joystick.values()):
        turns = wiring.get("ROTATE", 0) // 90
        pins = [joystick[DIRECTIONS[(side - turns) % 4]] for side in range(4)]
        press = layout.stick_press if layout.stick_press in actions else None
        stick = {"side": (layout.stick + layout.degrees // 90) % 4, "pins": pins, "press": press}
        on_stick = [*pins, press]

    places = {pin: side for side, pins in layout.buttons.items() for pin in pins if pin in actions}
    places |= {pin: _BOTTOM for pin in reversed(actions) if pin not in [*places, *on_stick]}
    keys = _keys({pin: labels[pin] for pin in actions if pin in places})
    buttons = [
        {
            "pin": pin,
            "side": (side + layout.degrees // 90) % 4,
            "label": labels[pin],
            "action": actions[pin],
            "key": keys[pin],
        }
        for pin, side in places.items()
    ]
    return {"buttons": buttons, "stick": stick}


def _keys(labels: dict[int, str]) -> dict[int, str]:
    """Labels such as A or KEY0 name their own keys. Other buttons are numbered from 1."""
    own = {pin: label[-1].upper() for pin, label in labels.items()}
    named = all(re.fullmatch("(KEY)?[A-Za-z0-9]", label) for label in labels.values())
    if named and len(set(own.values())) == len(own):
        return own
    return {pin: str(number) for number, pin in enumerate(labels, 1)}
