"""Panels on the emulated Pico: bytes on the bus, then the processor's time and the bus's"""

from eller_host.link.streamed import widest
from rig.panels import ATTACH
from rig.pico import Pico

from .report import report

LINES = 24  # whole rows of cells on most panels

SETUP = """
import eller_board, sys, time
from eller.link import Link
from eller.screen.show import Show
from eller.server import Server
show = Show(dict(eller_board.__dict__, ROTATE=0))
server = Server([Link(sys.stdin.buffer, sys.stdout.buffer, 0)], show)
def settle():
    while not show.tick():
        server.serve()
def timed(work):
    began = time.ticks_us()
    work()
    print(time.ticks_diff(time.ticks_us(), began) / 1e6)
def scroll():
    for _ in range(%d):
        show.projector.hurry()
        server.serve()
        show.tick()
        while show._canvas.flush():
            pass
def move():
    show.command([way])
    while show._canvas.flush():
        server.serve()
settle()
"""
PLAY = """
for words in (["level", "9"], ["up"]):
    show.command(words)
    settle()
way = "right" if show._mode.can_go(1) else "down"
"""


def measure(pico, panel, work, times=1):
    sent, bus = panel.bytes, panel.wire.seconds()
    processor = pico.python(f"timed({work})") / times
    sent, bus = (panel.bytes - sent) / times, (panel.wire.seconds() - bus) / times
    assert sent, "nothing was drawn"
    return processor + bus, f"{sent:.0f} bytes, {1000 * processor:.2f} ms + {1000 * bus:.2f} ms"


def run():
    for board, attach in ATTACH.items():
        pico = Pico.flashed(board)
        panel = attach(pico)
        facts = pico.boot().connection().greet()
        report(f"{board}: widest", widest(facts), "columns", 700_000)
        report("  in whole rows", int(facts["widest"]), "columns")
        pico.python(SETUP % LINES)
        seconds, note = measure(pico, panel, "scroll", LINES)
        report("  scrolling, upright", 1 / seconds, "lines/s", 60, note=note)
        pico.python(PLAY)
        seconds, note = measure(pico, panel, "move")
        report("  a move", 1000 * seconds, "ms", most=50, note=note)
