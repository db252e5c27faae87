"""Buttons and a joystick, each contact between a pin and ground, as a stream of actions."""

from time import ticks_add, ticks_diff, ticks_ms

from machine import Pin

from ..compat import Any, const
from ..server.part import DIRECTIONS

_DEBOUNCE_MS = const(20)
_TOGETHER_MS = const(50)
_HOLD_MS = const(700)  # Holding the mode button for this long opens the menu.
_FIRST_REPEAT_MS = const(280)
_REPEAT_MS = const(120)


class _Contact:
    """`action` is a button's name and `direction` an index into DIRECTIONS. It may have both."""

    def __init__(self, pin: int) -> None:
        self.action = ""
        self.direction = -1
        self.down = False
        self.steers = False  # whether this press counts as a direction
        self.spent = False  # whether this press has had its effect
        self.began = self.due = self._closed = ticks_ms()
        self._pin = Pin(pin, Pin.IN, Pin.PULL_UP)

    def is_touched(self) -> bool:
        """Return whether it is down, or has only just closed."""
        return self.down or not self._pin()

    def changed(self, now: Any) -> bool:
        """A press counts at once, and a release only when the contact has stopped bouncing."""
        was_down = self.down
        if not self._pin():
            self.down, self._closed = True, now
        elif was_down and ticks_diff(now, self._closed) >= _DEBOUNCE_MS:
            self.down = False
        return self.down != was_down


class Controls:
    """`buttons` and `joystick` give a pin for each name, as in a board file."""

    def __init__(self, buttons: dict[str, int], joystick: dict[str, int]) -> None:
        by_pin = {pin: _Contact(pin) for pin in list(buttons.values()) + list(joystick.values())}
        for action, pin in buttons.items():
            by_pin[pin].action = action
        for direction, pin in joystick.items():
            by_pin[pin].direction = DIRECTIONS.index(direction)
        self.contacts = list(by_pin.values())
        self.can_steer = bool(joystick)
        self.has_stick = any(not contact.action for contact in self.contacts)
        self._quarters = 0

    def poll(self, steering: bool, degrees: int = 0) -> str:
        """Return the next action, or "". Call it every few milliseconds.

        While `steering`, a contact that is both a direction and a button is the direction.
        `degrees` is how far the picture is turned from the board file's rotation.
        """
        now, self._quarters = ticks_ms(), degrees // 90
        for contact in self.contacts:
            changed = contact.changed(now)
            action = ""
            if contact.down and not contact.spent:
                action = (
                    self._pressed(contact, steering, now) if changed else self._held(contact, now)
                )
            elif changed and not contact.down:
                # The mode button acts on release, as holding it means the menu.
                if contact.action == "mode" and not (contact.steers or contact.spent):
                    action = "mode"
                contact.spent = False
            if action:
                return action
        return ""

    def ignore_held(self) -> None:
        """What is pressed now does no more until it is pressed again."""
        for contact in self.contacts:
            contact.changed(ticks_ms())  # Unless its press is noted, its release would be missed.
            contact.spent = contact.down

    def _pressed(self, contact: _Contact, steering: bool, now: Any) -> str:
        # A player who rolls from one direction to the next holds two for a moment.
        rolling = steering and contact.direction >= 0
        contact.began = now
        buttons = [
            other
            for other in self.contacts
            if other.action and other.is_touched()
            if not (rolling and other.down and ticks_diff(now, other.began) > _TOGETHER_MS)
        ]
        if contact.action and len(buttons) > 1:
            self.ignore_held()
            return "menu"
        contact.steers = contact.direction >= 0 and (steering or not contact.action)
        contact.due = ticks_add(now, _FIRST_REPEAT_MS if contact.steers else _HOLD_MS)
        if contact.steers:
            return self._direction(contact)
        contact.spent = contact.action != "mode"
        return contact.action if contact.spent else ""

    def _held(self, contact: _Contact, now: Any) -> str:
        if ticks_diff(now, contact.due) < 0:
            return ""
        contact.due, contact.spent = ticks_add(now, _REPEAT_MS), not contact.steers
        return self._direction(contact) if contact.steers else "menu"

    def _direction(self, contact: _Contact) -> str:
        return DIRECTIONS[(contact.direction - self._quarters) % 4]
