"""A maze that does not fit beside the screen or the printer gets a fresh boot."""

import struct
from binascii import crc32

import pytest

from eller.server import protocol
from eller_host import EllerError, generate
from rig import oracle
from rig.board import PROMPT
from rig.image import minor_version
from rig.mazes import packed
from rig.pico import FILES, HEAP_PROBE, stored
from rig.printer import ThermalPrinter, assert_is_the_maze, finished
from rig.screen import Screen

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("image")]

OLED = "ssd1306-128x32"
PRINTER = "PRINTER = {'tx': 8, 'rx': 9, 'busy': 6, 'baud': 115200}\n"
STILL = "START = 'puzzle'\n"
NOTE_ADDRESS = 0x50100C00
WIDE = 700_000


def descend(pico):
    """Return the depth of a game that is under way, and has not been saved."""
    for words in ("mode descent", "new seed=1 join=1 drop=1", "up", "down"):
        said = pico.type(words)
    return int(said.split("depth ")[1])


def begin_wide_stream(pico, width=WIDE, line=None):
    """Check the first bytes of a maze that needs a restart. One request must be enough."""
    link = pico.connection(line)
    link.greet()
    link.request("slide", 5, width, 2, 1, 150, 256, 0, 4096)  # with no late openings
    assert link.reply(5).kind == protocol.READY
    link.request("send", 5, 0, 8)
    assert link.reply(5).payload == next(oracle.rows(32, 2, 1, drop=256))


def assert_the_screen_returns(screen):
    sent = screen.panel.bytes
    screen.pico.until(lambda: screen.panel.bytes > sent + 512, 4)
    assert "128x32 ok" in screen.pico.type("info")


def in_mid_game_and_mid_print():
    screen = Screen(OLED, PRINTER + STILL)
    printer = ThermalPrinter(screen.pico, 115200, busy_pin=6)
    depth = descend(screen.pico)
    screen.pico.type("print 90x999 seed=3")
    screen.pico.until(lambda: len(printer.printed) > 500)
    return screen, printer, depth


def assert_nothing_was_lost(screen, printer, depth):
    assert stored(screen.pico.mcu.flash[FILES], "eller_records.json") == {"descent": depth}
    first = bytes(printer.printed)
    assert first.endswith(b"\n" * 4) and (len(first) - 6) % (8 + 4 * 48) == 0  # whole bands
    screen.pico.type("print 40x2 seed=3")
    screen.pico.until(lambda: len(printer.printed) > len(first) + 500)
    assert_is_the_maze(finished(screen.pico, printer)[len(first) :], 40, 2, 3)


def test_800000_columns_in_mid_game_and_mid_print(image):
    screen, printer, depth = in_mid_game_and_mid_print()
    width = WIDE if minor_version(image) == 23 else 800_000  # Its heap is smaller.
    maze = screen.pico.stream(width, 3)
    assert packed(maze) == packed(generate(width, 3, 1)) and maze.repairs == 0
    assert_the_screen_returns(screen)
    assert_nothing_was_lost(screen, printer, depth)


def test_ctrl_c_loses_nothing_either():
    screen, printer, depth = in_mid_game_and_mid_print()
    screen.pico.usb.sent += b"\x03"
    screen.pico.expect(b">>> ")
    screen.pico.usb.sent += b"\x04"
    screen.pico.expect(PROMPT)
    assert_nothing_was_lost(screen, printer, depth)


@pytest.mark.parametrize("delay", [0.02, 0.06, 0.12])
def test_nor_does_ctrl_c_while_the_board_is_saving_for_a_restart(delay):
    screen = Screen(OLED, STILL)
    pico, depth = screen.pico, descend(screen.pico)
    pico.usb.sent += b"maze 300000x2\r"
    pico.run(delay)
    pico.usb.sent += b"\x03"
    pico.expect(b">>> ")
    assert pico.stored("eller_records.json") == {"descent": depth}


def test_a_restart_under_thonny_is_not_taken_up_by_a_later_boot():
    pico = Screen(OLED, STILL).pico
    pico.python("pass")  # This enters the raw REPL, where a soft reset does not start main.py.
    pico.usb.sent += b"import main\x04"
    pico.expect(PROMPT)
    pico.usb.sent += b"maze 300000x2\r"
    pico.expect(b"raw REPL")
    pico.skip(11)
    pico.usb.sent += b"\x02\x04"
    pico.expect(b"eller: starting\r\n")
    assert pico.expect(PROMPT).startswith(b"eller 2.")


def test_no_uart_is_left_on_for_the_next_program():
    screen = Screen(OLED, PRINTER + STILL + "UART = {'tx': 0, 'rx': 1}")
    both = sum(1 << uart.irq for uart in screen.pico.mcu.uart)
    assert screen.pico.mcu.core.enabled_interrupts & both == both
    screen.pico.usb.sent += b"\x03"
    screen.pico.expect(b">>> ")
    assert not screen.pico.mcu.core.enabled_interrupts & both


def test_nor_does_an_install(eller):
    screen, printer, depth = in_mid_game_and_mid_print()
    with screen.pico.serving() as url:
        assert "is running" in eller(f"install --port {url}").out
    assert_nothing_was_lost(screen, printer, depth)


def test_wide_streams_on_either_link_leave_the_heap_and_the_flash_as_they_were():
    screen = Screen(OLED, STILL + "UART = {'tx': 0, 'rx': 1}", files=HEAP_PROBE)
    pico, free = screen.pico, []
    flash = bytes(pico.mcu.flash[FILES])
    for line in (pico.usb, pico.uart):
        begin_wide_stream(pico, line=line)
        pico.usb.received.clear()
        assert "128x32 ok" in pico.type("new seed=1")  # A command brings the screen back at once.
        screen.settle()
        free.append(pico.free_heap())
    assert max(free) - min(free) < 512 and free[0] > 100_000
    assert bytes(pico.mcu.flash[FILES]) == flash


def test_a_typed_maze_is_drawn_and_what_was_typed_ahead_is_kept():
    screen = Screen(OLED, STILL)
    pico = screen.pico
    widest = pico.widest_typed()
    pico.usb.sent += b"maze 2x2\r\nmaze %dx2\r\ninfo\r\n" % widest
    assert b"soft reboot" in pico.expect(b"+--" * 99)
    pico.usb.sent += b"\x1b"
    pico.expect(b"stopped\r\n" + PROMPT)
    assert b"128x32 ok" in pico.expect(PROMPT)


def test_the_pc_tool_shows_a_typed_maze_without_the_restart():
    pico, lines = Screen(OLED, STILL).pico, []

    def show(line):
        lines.append(line)
        raise EOFError  # The first line is enough.

    link = pico.connection()
    link.greet()
    with pytest.raises(EOFError):
        link.type("maze 1000x600 no-winding blocks solution", show)
    assert lines == [b"#S" + b"#" * 1999 + b"\n"]


def restart_with_note(pico, line, damage=0):
    pico.usb.sent += b"\x03"
    pico.expect(b">>> ")
    note = struct.pack("<BIBI", 0, 900_000, 0, int(1000 * pico.seconds)) + line
    for at, byte in enumerate(struct.pack("<HI", len(note), crc32(note) ^ damage) + note):
        pico.mcu.write_uint8(NOTE_ADDRESS + at, byte)
    pico.usb.sent += b"\x04"
    pico.expect(b"eller: starting\r\n")


def test_no_note_leaves_the_board_restarting_or_without_its_screen():
    screen = Screen(OLED, STILL)
    pico, line = screen.pico, b"maze 900000x2\n"
    restart_with_note(pico, line, damage=1)
    assert pico.expect(PROMPT).startswith(b"eller 2.")  # as after any other reset

    restart_with_note(pico, line)
    assert b"not enough memory" in pico.expect(PROMPT)
    assert_the_screen_returns(screen)
    with pytest.raises(EllerError, match="not enough memory"):  # which takes one more restart
        begin_wide_stream(pico, 2_000_000)

    begin_wide_stream(pico)
    pico.reset()
    pico.run(0.05)
    assert "128x32 ok" in pico.boot().type("info")


@pytest.mark.parametrize("typed", [b"", b"info\r"])
def test_the_screen_returns_even_if_a_stray_pointer_keeps_the_maze_alive(typed):
    screen = Screen(OLED, STILL, files={"boot.py": b"stray = bytearray(1604); stray[:4] = b'here'"})
    pico = screen.pico
    begin_wide_stream(pico, int(pico.connection().greet()["slide"]))
    # The owner's buffer is made to point at every place where the maze may start.
    memory = bytes(pico.mcu.sram)
    zeros = 0x20000000 + memory.index(bytes(100_000)) & ~15
    at = memory.index(b"here" + bytes(1600)) + 4
    pico.mcu.sram[at : at + 1600] = struct.pack("<400I", *range(zeros - 6400, zeros, 16))
    pico.usb.sent += typed
    pico.expect(b"soft reboot", 3)
    assert (b"128x32 ok" in pico.expect(PROMPT)) == bool(typed)
    if not typed:
        assert_the_screen_returns(screen)
