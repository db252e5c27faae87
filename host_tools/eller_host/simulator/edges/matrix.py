"""Models of LED matrices."""

import numpy as np

from .controller import Controller, Picture

_DECODING, _INTENSITY, _LAST_ROW, _RUNNING, _LAMP_TEST = 0x9, 0xA, 0xB, 0xC, 0xF
_RED = np.array((255, 40, 20), np.uint8)
_GLARE = 0.3  # An LED far outshines a screen, so its share of full power is raised to this.


class Ws2812(Controller):
    def __init__(self, size: tuple[int, int], zigzag: bool) -> None:
        super().__init__("WS2812", (0, 0, *size))
        self.zigzag, self.levels = zigzag, np.zeros((size[1], size[0], 3), int)

    def data(self, data: bytes) -> None:
        """Each LED takes its green, its red and its blue."""
        self.levels[:] = np.frombuffer(data, np.uint8).reshape(self.levels.shape)[:, :, (1, 0, 2)]
        self.levels[1::2] = self.levels[1::2, :: -1 if self.zigzag else 1]
        self.contrast = (self.levels.max() / 255) ** _GLARE

    def picture(self) -> Picture:
        return np.asarray(255 * self.levels // max(1, self.levels.max()), np.uint8)


class Max7219(Controller):
    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__("MAX7219", (0, 0, *size))
        self.registers = np.random.default_rng(0).integers(0, 256, (16, size[0] // 8), np.uint8)

    def data(self, data: bytes) -> None:
        """Between two rises of CS each module takes a register and its value, from the left."""
        self.registers[list(data[::2]), range(self.registers.shape[1])] = list(data[1::2])
        self.contrast = (((self.registers[_INTENSITY, 0] & 15) + 1) / 16) ** _GLARE

    def picture(self) -> Picture:
        set_up = self.registers[[_DECODING, _LAST_ROW, _RUNNING, _LAMP_TEST]].T == (0, 7, 1, 0)
        lit = np.unpackbits(self.registers[1:9] * set_up.all(1), axis=1)
        return np.asarray(lit[:, :, None] * _RED)
