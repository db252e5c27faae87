"""A Pico or Pico W on rp2040py, which has one core, and pins to attach things to."""

import dataclasses
import json

from littlefs import LittleFS
from rp2040py.boards import BOARDS
from rp2040py.device import MicroPythonDevice
from rp2040py.memory_map import FLASH_START_ADDRESS
from rp2040py.peripherals.uart import UARTTXINTR

from .board import PACKET_NANOSECONDS, Board
from .image import find_image

CYCLES_A_SECOND = 125e6
FILES = slice(0xA0000, 0x200000)  # of the flash

# For `flashed`. With this, `free_heap` can ask a running board.
_PROBE_PIN = 28
HEAP_PROBE = {
    "boot.py": b"""
import gc
from machine import Pin
def say_free(pin):
    gc.collect()
    print("free", gc.mem_free(), ".")
Pin(%d, Pin.IN, Pin.PULL_UP).irq(say_free, Pin.IRQ_FALLING)
"""
    % _PROBE_PIN
}


def stored(flash, name="eller_settings.json"):
    disk = LittleFS(block_size=4096, block_count=len(flash) // 4096, mount=False)
    disk.context.buffer[:] = flash
    disk.mount()
    with disk.open(name) as file:
        return json.load(file)


class Usb:
    """The PC's end of the cable. It takes time, sends no empty packets, and can stall."""

    def __init__(self, device):
        self.sent = bytearray()
        self.received = bytearray()
        self.reading = True
        self._cdc = device.cdc
        self._usb = usb = device.mcu.usb_ctrl
        self._asked = self._held = None
        self._cdc.on_serial_data = self.received.extend
        control_read, ready = usb.on_endpoint_read, usb._indicate_buffer_ready

        def on_read(endpoint, size):
            if endpoint != self._cdc._out_endpoint:
                return control_read(endpoint, size)
            self._asked = size
            self.pump()

        def on_packet_gone():
            self._held = lambda: ready(self._cdc._in_endpoint, False)
            self.pump()

        def on_ready(endpoint, out):
            if endpoint and not out:
                packet_gone.schedule(PACKET_NANOSECONDS)
            else:
                ready(endpoint, out)

        packet_gone = device.mcu.clock.create_alarm(on_packet_gone)
        usb.on_endpoint_read, usb._indicate_buffer_ready = on_read, on_ready

    def pump(self):
        if self._cdc._out_endpoint < 0:  # a reset loses the packets under way
            self._asked = self._held = None
        if self._asked and self.sent and self._cdc.dtr:
            packet, self._asked = self.sent[: self._asked], None
            del self.sent[: len(packet)]
            self._usb.endpoint_read_done(self._cdc._out_endpoint, packet)
        if self._held and self.reading:
            release, self._held = self._held, None
            release()


class Uart:
    """UART 0. Its transmitter is full for 80 ms after every 500 bytes, to force short writes."""

    def __init__(self, device):
        self.sent = bytearray()
        self.received = bytearray()
        self._uart = uart = device.mcu.uart[0]
        self._count = 0
        self._full = False
        drained = device.mcu.clock.create_alarm(self._drain)
        read = uart.read_uint32

        def on_byte(byte):
            self.received.append(byte)
            self._count += 1
            if self._count % 500 == 0:
                self._full = True
                drained.schedule(80e6)
            else:
                self._drain()

        def read_register(offset):
            return read(offset) & ~0x80 | 0x20 if offset == 0x18 and self._full else read(offset)

        uart.on_byte, uart.read_uint32 = on_byte, read_register

    def _drain(self):
        self._full = False
        self._uart._interrupt_status |= UARTTXINTR
        self._uart.check_interrupts()

    def pump(self):
        while self.sent and self._uart.enabled and not self._uart.rx_fifo.full:
            self._uart.feed_byte(self.sent.pop(0))


def _mend_interrupts(uart):
    """The emulator's own version raises the transmit interrupt for ever, which hangs it."""
    uart.check_interrupts = lambda: uart.rp2040.set_interrupt(
        uart.irq, bool(uart._interrupt_status & uart._interrupt_mask)
    )


def _leave_out_pio(mcu):
    """The emulator spends a quarter of its time asking whether these two blocks have work."""
    blocks, reset = mcu.pio, mcu.reset

    def reset_with_them(**options):
        mcu.pio = blocks  # a reset looks each one up in this list
        reset(**options)
        mcu.pio = []

    mcu.pio, mcu.reset = [], reset_with_them


class Pico(Board):
    def __init__(self, image=None, model="pico"):
        board = dataclasses.replace(BOARDS[model.replace("-", "_")], image=image or find_image())
        self.device = MicroPythonDevice(board=board)
        self.mcu = self.device.mcu
        if model == "pico":  # only the W's radio is driven by PIO
            _leave_out_pio(self.mcu)
        for uart in self.mcu.uart:
            _mend_interrupts(uart)
        self.usb, self.uart = Usb(self.device), Uart(self.device)
        self.mcu.core.pc = FLASH_START_ADDRESS
        self._pause = self.mcu.clock.create_alarm(self.device.simulator.stop)

    @property
    def connected(self):
        return self.device.cdc.dtr

    @property
    def seconds(self):
        return self.mcu.clock.nanos / 1e9

    def step(self, seconds=0.002):
        self.usb.pump()
        self.uart.pump()
        self._pause.schedule(seconds * 1e9)
        self.device.simulator.stopped = False
        self.device.simulator._execute_batch()

    def set_pin(self, pin, level):
        self.mcu.gpio[pin].set_input_value(level)

    def skip(self, seconds):
        """Move the clock on, with nothing run meanwhile."""
        self.mcu.clock.tick(1e9 * seconds)

    def stored(self, name):
        return stored(self.mcu.flash[FILES], name)

    def free_heap(self):
        self.mcu.gpio[_PROBE_PIN].set_input_value(True)
        self.mcu.gpio[_PROBE_PIN].set_input_value(False)
        return int(self.expect(b" .\r\n").split()[-2])

    def reset(self):
        self.device.hard_reset()


# Imports the library as a board that is not Arm would, so that it keeps the viper kernel.
WITHOUT_THUMB = """
import sys
class NotArm:
    class implementation:
        name = "micropython"
sys.modules["sys"] = NotArm
from eller import Maze
from eller.core import kernel
del sys.modules["sys"]
"""
