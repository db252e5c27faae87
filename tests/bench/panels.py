"""Panels on the emulated Pico: bytes on the bus, then the processor's time and the bus's"""

from eller_host.link.streamed import widest
from rig.image import official_image
from rig.panels import ATTACH
from rig.pico import HEAP_PROBE, Pico
from rig.printer import ThermalPrinter
from rig.published import plain_driver
from rig.screen import Screen

from .pico import seconds_to_first_byte
from .report import report

LINES = 24  # whole rows of cells on most panels

OWN_LCD = "PANEL = 'framebuf'\nDISPLAY = 'mine'\nSIZE = (240, 240)\nBITS = 16"
SETUP = """
import eller_board, sys, time
from eller.server.link import Link
from eller.server.heap import Heap
from eller.wiring.parts import open_screen
from eller.server.loop import Server
screen = open_screen(dict(eller_board.__dict__, ROTATE=0))
server = Server([Link(sys.stdin.buffer, sys.stdout.buffer, 0)], Heap())
def settle():
    while not screen.tick():
        server.serve()
def timed(work):
    began = time.ticks_us()
    work()
    print(time.ticks_diff(time.ticks_us(), began) / 1e6)
def scroll():
    for _ in range(%d):
        screen.loop.step_now()
        server.serve()
        screen.tick()
        while screen.canvas.flush():
            pass
def move():
    screen.act(way)
    while screen.canvas.flush():
        server.serve()
settle()
"""
PLAY = """
screen.enter("play", {"level": 9})
settle()
screen.act("up")
settle()
way = "right" if screen.mode.can_go(1) else "down"
"""


def measure(pico, panel, work, times=1):
    sent, bus = panel.bytes, panel.wire.seconds()
    processor = pico.python(f"timed({work})") / times
    sent, bus = (panel.bytes - sent) / times, (panel.wire.seconds() - bus) / times
    assert sent, "nothing was drawn"
    return processor + bus, f"{sent:.0f} bytes, {1000 * processor:.2f} ms + {1000 * bus:.2f} ms"


def run():
    base = official_image()
    for board, attach in ATTACH.items():
        pico = Pico.flashed(board, base=base)
        panel = attach(pico)
        report(f"{board}: widest", widest(pico.boot().connection().greet()), "columns", 800_000)
        bus = panel.wire.seconds()
        seconds = seconds_to_first_byte(pico) + panel.wire.seconds() - bus
        report("  to its first byte", seconds, "s", most=1)
        pico.python(SETUP % LINES)
        seconds, note = min(measure(pico, panel, "scroll", LINES) for _ in range(4))
        report("  scrolling, upright", 1 / seconds, "lines/s", 60, note=note)
        pico.python(PLAY)
        seconds, note = measure(pico, panel, "move")
        report("  a move", 1000 * seconds, "ms", most=50, note=note)

    pico = Pico.flashed("pico-printer", base=base)
    printer = ThermalPrinter(pico, 9600)
    report("pico-printer: widest", widest(pico.boot().connection().greet()), "columns", 800_000)
    pico.type("print 24x200")
    pico.until(lambda: len(printer.printed) > 500)
    report("  to its first byte, in mid-print", seconds_to_first_byte(pico), "s", most=1)

    screen = Screen("pimoroni-display-2", base=base, files=HEAP_PROBE)
    for words in ("level 99", "up"):
        screen.pico.type(words)
    screen.redrawn()
    screen.pico.type("down")
    report("free heap at level 99, 240x320", screen.pico.free_heap(), "bytes", 90_000)

    files = HEAP_PROBE | {"mine.py": plain_driver(240, 240).encode()}
    pico = Pico.flashed("pico", OWN_LCD, base=base, files=files).boot()
    pico.connection().greet()
    for words in ("level 99", "up"):
        pico.type(words)
    pico.run(1)
    report("  beside an owner's 240x240 of 16 bits", pico.free_heap(), "bytes", 10_000)
    pico.python(SETUP % LINES)
    report(
        "    a step of scrolling, less show()", 1000 * pico.python("timed(scroll)") / LINES, "ms"
    )
    pico.python(PLAY)
    report("    a move, less show()", 1000 * pico.python("timed(move)"), "ms")
