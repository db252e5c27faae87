"""A bad cable between the real client and the real server, and a stand-in for the REPL."""

import random

from eller_host.errors import EllerError
from eller_host.link.simulated import SimPort

RING = 511


class LossyBoard:
    """Each read and write meets a fault with chance `rate`. Call it to open its port."""

    in_waiting = 0

    def __init__(self, seed, rate, window=512, has_firmware=True):
        self.faults = set()
        self.fullest_ring = 0
        self.at_repl = not has_firmware
        self.dead = False
        self._draw = random.Random(seed)
        self._rate, self._window, self._has_firmware = rate, window, has_firmware
        self._output, self._ring = bytearray(), bytearray()
        self._stalled = self._unplugged = 0
        self._reset()

    def __call__(self):
        if self._unplugged or self.dead:
            self._unplugged = max(0, self._unplugged - 1)
            raise EllerError("unplugged")
        return self

    def close(self):
        self._output.clear()

    def write(self, data):
        assert b"\x03" not in data or data in (b"\x03", b"\x03\x02\x04"), "Ctrl-C by accident"
        for byte in self._spoil(data, "to"):
            if byte == 3 and not self.at_repl:
                self.at_repl, self._ring, self._stalled = True, bytearray(), 0
                self._output += b"KeyboardInterrupt:\r\n>>> "
            else:
                self._ring.append(byte)
        self.fullest_ring = max(self.fullest_ring, len(self._ring))

    def read(self, size):
        if self.dead:
            raise OSError("gone")
        if self._stalled:
            self._stalled -= 1
            return b""
        if not self._output:
            while self._ring and self.at_repl:
                self._repl(self._ring.pop(0))
            self._port.write(self._ring)
            self._ring.clear()
            if not self.at_repl:
                self._output += self._spoil(self._port.read(self._draw.randint(1, 3000)), "from")
        data = bytes(self._output[:size])
        del self._output[:size]
        return data

    def _reset(self):
        self._port = SimPort()
        self._port.link.window = self._window

    def _repl(self, byte):
        if byte == 4:
            self._reset()
            self.at_repl = not self._has_firmware
            self._output += b"MPY: soft reboot\r\n" + (
                b">>> " if self.at_repl else b"eller: starting"
            )
        else:
            self._output += b"\r\n>>> " if byte in (2, 3) else bytes([byte])

    def _spoil(self, data, direction):
        draw = self._draw
        if not data or draw.random() >= self._rate:
            return data
        fault = draw.choice(["flip", "drop", "repeat", "noise"] * 3 + ["reset", "stall", "unplug"])
        self.faults.add((fault, direction))
        at, length = draw.randrange(len(data)), draw.choice([1, 7, 5000])
        if fault == "flip":
            return data[:at] + bytes([data[at] ^ 1 << draw.randrange(8)]) + data[at + 1 :]
        if fault == "drop":
            return data[:at] + data[at + length :]
        if fault == "repeat":
            return data + data if length > 7 else data[: at + length] + data[at:]
        if fault == "noise":
            return data[:at] + draw.randbytes(draw.randint(1, 40)) + data[at:]
        if fault == "stall":
            self._stalled = draw.randint(1, 300)  # up to 15 seconds
            return data
        self._reset()
        self.at_repl = False
        self._ring.clear()
        if fault == "unplug":
            self._unplugged = 1
            raise OSError("unplugged")
        return data[:at]


class WindowsPort(SimPort):
    """Windows' USB serial driver, which drops what it cannot hold, under a reader that stalls."""

    HOLDS = 16384
    dropped = 0

    def write(self, data):
        """The board answers in full before the next read."""
        super().write(data)
        while self._server.serve():
            pass
        self.dropped += len(self._output[self.HOLDS :])
        del self._output[self.HOLDS :]
