"""The one file and the library, in a program of one's own on the emulated Pico."""

import numpy as np
import pytest
from PIL import Image

from eller import Maze
from eller_host import generate, render, to_array
from eller_host.provision.bundle import library
from rig.board import firmware_files
from rig.mazes import ROOT
from rig.pico import Pico
from rig.published import ssd1306_driver
from rig.wires import I2c

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("image")]


def bare(files):
    return Pico.flashed(files=dict.fromkeys(firmware_files()) | files)


def pixels_on_the_pc(folder, size, **options):
    """The tile code of each pixel, as the PC's own painter has them."""
    render(generate(*size, 7), folder / "pc.png", solution=True, **options)
    return np.array(Image.open(folder / "pc.png"))


def test_the_copied_file_alone_makes_the_pcs_maze():
    pico = bare({"one_page.py": (ROOT / "firmware/examples/one_page.py").read_bytes()})
    made = pico.python("""
        from one_page import rows
        endless = rows(3)
        assert next(endless) and endless.send(True)[1] == bytes(3) and not list(endless)
        print([[list(side) for side in row] for row in rows(300, 5, 7)])
    """)
    walls = to_array(Maze(300, 5, 7))
    assert np.array_equal([east for east, _ in made], 1 - walls[1::2, 2::2])
    assert np.array_equal([south for _, south in made], 1 - walls[2::2, 1::2])


class Oled:
    plugged, bytes = True, 0

    def __init__(self, pico):
        self.received = bytearray()
        self.data, self.command = self.received.extend, lambda byte: None
        I2c().connect(pico, self)


def test_the_manuals_lines_put_a_solved_maze_on_a_published_driver(tmp_path):
    manual = (ROOT / "docs/library.md").read_text("utf-8").partition("### Drawing")[2]
    pico = bare(library("armv6m") | {"ssd1306.py": ssd1306_driver()})
    oled = Oled(pico)
    pico.python(manual.split("```")[1].removeprefix("text"))
    pages = np.frombuffer(oled.received[-1024:], np.uint8).reshape(8, 128)
    lit = np.unpackbits(pages, axis=0, bitorder="little")
    expected = np.zeros_like(lit)
    expected[:57, :121] = pixels_on_the_pc(tmp_path, (15, 7), cell=7, wall=1) > 0
    for ends in (lit, expected):  # The PC gives the two marks shapes.
        ends[1:8, 1:8] = ends[49:56, 113:120] = 0
    assert np.array_equal(lit, expected)


def test_a_maze_is_drawn_in_colour_anywhere_and_bad_values_are_refused(tmp_path):
    *refusals, drawn = bare(library("armv6m")).python("""
        from framebuf import RGB565, FrameBuffer
        from eller import Maze
        display, said = FrameBuffer(bytearray(2 * 40 * 30), 40, 30, RGB565), []
        display.fill(9)
        colors = {"background": 0x100, "wall": 0x101, "path": 0x102, "start": 0x103}
        Maze(4, 3, 7).draw(display, 3, 2, cell=5, wall=2, colors=colors, solution=True)
        for height, options in ((None, {}), (3, {"cell": 0.5}), (3, {"colors": {"walls": 1}})):
            try:
                Maze(4, height).draw(display, **options)
            except ValueError as error:
                said.append(str(error).split()[:2])
        print(said + [[[display.pixel(x, y) for x in range(40)] for y in range(30)]])
    """)
    assert refusals == [["an", "endless"], ["cell", "must"], ["colors", "can"]]
    expected = np.full((30, 40), 9)
    expected[2:25, 3:33] = pixels_on_the_pc(tmp_path, (4, 3), cell=5, wall=2).astype(int) + 0x100
    expected[4:9, 5:10], expected[18:23, 26:31] = 0x103, 0xFFFF
    assert np.array_equal(drawn, expected)
