"""Runs the kernel on core 1, a piece ahead of core 0, which checksums and sends.

There is no lock. Each counter is written by one core only, and a slot belongs to one at a time.
"""

import _thread
import gc
from time import sleep_us, ticks_diff, ticks_ms

import micropython

from ..compat import const
from .feed import Feed

_IDLE_MS = const(200)  # With nothing to do for this long, core 1 stops by itself.
_WAIT_MS = const(10)
_SLEEP_US = const(20)
_WRAP = const(0xFFFF)
_THREAD_BYTES = const(4096 + 128)  # its stack, and the record of its arguments


class TwoCoreFeed(Feed):
    SLOTS = 2
    STEP_CELLS = 65536  # Core 1 serves no USB, so it can stay in machine code for longer.
    _has_room_for_a_thread = True

    def rewind(self) -> None:
        # Every attribute is set here, because core 1 must not allocate.
        self._sizes = [0, 0]
        self._made = 0  # pieces that core 1 has made
        self._taken = 0  # pieces that core 0 has begun to send
        self._released = 0  # pieces that core 0 has finished with
        self._wanted = self._running = False
        super().rewind()

    def next_piece(self) -> int:
        if len(self._slots) == 1:
            return self._fill(self.piece)
        self._released = self._taken
        if not self._running and not self.done and self._has_room_for_a_thread:
            self._start()
        began = ticks_ms()
        while self._made == self._taken:
            if not self._running and self._made == self._taken:
                self._make()  # Core 1 could not be started, so core 0 does the work.
                return self._take() if self._made != self._taken else 0
            if ticks_diff(ticks_ms(), began) > _WAIT_MS:
                return 0
        return self._take()

    def pause(self) -> None:
        self._wanted = False
        while self._running:
            sleep_us(_SLEEP_US)

    def _take(self) -> int:
        slot = self._taken & 1
        self._taken = (self._taken + 1) & _WRAP
        self.piece = self._slots[slot]
        return self._sizes[slot]

    def _make(self) -> None:
        slot = self._made & 1
        self._sizes[slot] = self._fill(self._slots[slot])
        if self._sizes[slot]:
            self._made = (self._made + 1) & _WRAP

    def _start(self) -> None:
        self._wanted = True
        try:
            # If MicroPython found no room for the stack, core 1 would stay "in use" until a reset.
            bytearray(_THREAD_BYTES)
            gc.collect()
            _thread.start_new_thread(self._run, ())
        except MemoryError:
            self._wanted = self._has_room_for_a_thread = False
        except OSError:  # The last thread is still ending.
            self._wanted = False
        # Only the thread sets `_running`, so that a Ctrl-C here cannot hang `pause`.
        while self._wanted and not self._running:
            sleep_us(_SLEEP_US)

    def _run(self) -> None:
        self._running = True
        micropython.heap_lock()  # for this core alone
        try:
            worked = ticks_ms()
            while self._wanted and not self.done and ticks_diff(ticks_ms(), worked) < _IDLE_MS:
                if (self._made - self._released) & _WRAP < self.SLOTS:
                    self._make()
                    worked = ticks_ms()
                else:
                    sleep_us(_SLEEP_US)
        finally:
            self._wanted = self._running = False
