"""The buses between the emulated Pico and a panel's model. Each hands on commands and data."""

import numpy as np
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.memory_map import RAM_START_ADDRESS
from rp2040py.peripherals.dma import INCR_READ, INCR_WRITE

SPI_FUNCTION, I2C_FUNCTION, PWM_FUNCTION = 1, 3, 4


class I2c:
    backlight = 1

    def __init__(self, sda=4, scl=5):
        self._numbers = sda, scl

    def connect(self, pico, panel):
        self._panel, self._transfers = panel, 0
        self._pins = [pico.mcu.gpio[number] for number in self._numbers]
        bus = self._bus = pico.mcu.i2c[self._numbers[0] // 2 % 2]
        bus.on_connect, bus.on_write_byte = self._on_connect, self._on_byte

    def seconds(self):
        # Nine clocks a byte, and a start and a stop a transfer. The block adds 8 to each period.
        period = (self._bus.scl_low_period + self._bus.scl_high_period + 8) / 125e6
        return (9 * self._panel.bytes + 2 * self._transfers) * period

    def _on_connect(self, address, mode):
        self._control = None
        self._panel.bytes += 1
        self._transfers += 1
        wired = all(pin.function_select == I2C_FUNCTION for pin in self._pins)
        self._bus.complete_connect(self._panel.plugged and wired and address == 0x3C)

    def _on_byte(self, byte):
        self._panel.bytes += 1
        if self._control is None:
            self._control = byte
        else:
            if self._control & 0x40:
                self._panel.data(bytes((byte,)))
            else:
                self._panel.command(byte)
            if self._control & 0x80:
                self._control = None
        self._bus.complete_write(True)


class Spi:
    def __init__(self, sck, mosi, cs, dc, reset=None, backlight=None):
        self._numbers = sck, mosi, cs, dc, reset, backlight

    def connect(self, pico, panel):
        self._mcu, self._panel = pico.mcu, panel
        pins = [None if number is None else pico.mcu.gpio[number] for number in self._numbers]
        *self._pins, self._cs, self._dc, self._reset, self._backlight = pins
        self._bus = pico.mcu.spi[self._numbers[0] // 8 % 2]
        self._bus.on_transmit = self._on_byte
        # Bytes leave at once, so only the receiver's state needs the emulator's time.
        self._bus._fifos_updated = self._on_fifos
        self._had_reply = False

    @property
    def backlight(self):
        """From 0 to 1."""
        if self._backlight is None:
            return 1
        if self._backlight.function_select == PWM_FUNCTION:
            number = self._numbers[-1]
            counter = self._mcu.pwm.channels[number // 2 % 8]
            return (counter.cc >> 16 * (number % 2) & 0xFFFF) / (counter.top + 1)
        return int(self._backlight.value == GPIOPinState.HIGH)

    def hertz(self, peripheral_clock=48e6):
        return self._bus.clock_frequency * peripheral_clock / self._mcu.clk_peri

    def seconds(self):
        return 9.5 * self._panel.bytes / self.hertz()  # the RP2040 rests 1.5 clocks between bytes

    def _on_fifos(self):
        if self._had_reply == self._bus.rx_fifo.empty:
            self._had_reply = not self._had_reply
            self._bus._update_dma_rx()

    def _on_byte(self, byte):
        panel, reply, data = self._panel, 0, bytes((byte,)) + self._rest_of_a_dma_write()
        panel.bytes += len(data)
        held = self._reset is not None and self._reset.value != GPIOPinState.HIGH
        if panel.plugged and not held and self._cs.value == GPIOPinState.LOW:
            if self._dc.value == GPIOPinState.HIGH:
                panel.data(data)
                reply = panel.answer()
            else:
                assert all(pin.function_select == SPI_FUNCTION for pin in self._pins), "wrong pins"
                for command in data:
                    panel.command(command)
        self._bus.complete_transmit(reply)

    def _rest_of_a_dma_write(self):
        """Take it all at once. That costs no emulated time either way, and far less of ours."""
        active = {channel.treq: channel for channel in self._mcu.dma.channels if channel.active}
        sender, receiver = active.get(self._bus.dreq.tx), active.get(self._bus.dreq.rx)
        if not (sender and receiver and sender._ctrl & INCR_READ) or receiver._ctrl & INCR_WRITE:
            return b""
        count, start = sender._trans_count - 1, sender._read_addr + 1 - RAM_START_ADDRESS
        sender._trans_count -= count
        receiver._trans_count -= count
        return bytes(self._mcu.sram[start : start + count])


class Latched(Spi):
    """SPI with no DC pin, whose bytes take effect together when CS rises."""

    def connect(self, pico, panel):
        super().connect(pico, panel)
        self._shifted = b""
        self._cs.add_listener(self._on_cs)

    def _on_byte(self, byte):
        assert all(pin.function_select == SPI_FUNCTION for pin in self._pins), "wrong pins"
        self._shifted += bytes((byte,)) + self._rest_of_a_dma_write()
        self._bus.complete_transmit(0)

    def _on_cs(self, level, _):
        if level == GPIOPinState.HIGH and self._shifted:
            self._panel.bytes += len(self._shifted)
            self._panel.data(self._shifted)
            self._shifted = b""


class Chain:
    """The one wire of a chain of WS2812s, on which a long pulse is a 1 and a short one a 0."""

    def __init__(self, pin, count):
        self._pin, self._count, self._bits, self._rose = pin, count, [], None

    def connect(self, pico, panel):
        self._pico, self._panel = pico, panel
        pico.mcu.gpio[self._pin].add_listener(self._on_edge)

    def _on_edge(self, level, before):
        if level == GPIOPinState.HIGH:
            self._rose = self._pico.seconds
        elif before == GPIOPinState.HIGH:
            self._bits.append(self._pico.seconds - self._rose > 600e-9)
            if len(self._bits) == 24 * self._count:
                self._panel.bytes += 3 * self._count
                self._panel.data(np.packbits(self._bits).tobytes())
                self._bits = []
