"""Each format is read back by another library."""

import tracemalloc
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from eller import Maze
from eller_host import EllerError, Reporter, generate, jit, render
from eller_host.drawing import raster
from eller_host.formats import FORMATS
from rig import oracle
from rig.drawings import ordered, pen_moves

WALLS = np.array(oracle.maze_grid(13, 9, 7))
PATH = oracle.path_tiles(oracle.path(WALLS.tolist(), (2, 1), (11, 8)))
SOLVED = WALLS.copy()
SOLVED[tuple(zip(*PATH, strict=True))] = 2
SOLVED[3, 5], SOLVED[17, 23] = 3, 4
SOLVE = {"start": (2, 1), "finish": (11, 8), "solution": True}
PALETTE = np.array([(255, 255, 255), (0, 0, 0), (240, 140, 0), (18, 161, 80), (217, 43, 43)])


class Notes(list, Reporter):
    note = list.append


@pytest.fixture
def draw(tmp_path):
    def draw(extension, **options):
        render(generate(13, 9, 7), tmp_path / f"maze{extension}", force=True, **options)
        return tmp_path / f"maze{extension}"

    return draw


def codes(pixels):
    return np.abs(pixels[:, :, None, :3].astype(int) - PALETTE).sum(3).argmin(2)


def centres(picture, cell, wall):
    pixels = np.array(picture.convert("RGB"))
    assert pixels.shape[:2] == (9 * (cell + wall) + wall, 13 * (cell + wall) + wall)
    at = [n // 2 * (cell + wall) + (wall + cell // 2 if n % 2 else 0) for n in range(27)]
    return pixels[at[:19]][:, at]


@pytest.mark.parametrize(("cell", "wall"), [(1, 1), (2, 1), (3, 1), (10, 3), (4, 7)])
@pytest.mark.parametrize("worth_compiling", [0, 1e9])
def test_png_and_pbm(draw, cell, wall, worth_compiling, monkeypatch):
    monkeypatch.setattr(jit, "_WORTH_COMPILING", worth_compiling)
    compiled, wrap = set(), jit._wrap
    monkeypatch.setattr(jit, "_wrap", lambda loop: compiled.add(loop.__name__) or wrap(loop))
    for extension, options, expected in (
        (".png", {}, WALLS),
        (".pbm", {}, WALLS),
        (".png", SOLVE, SOLVED),
    ):
        with Image.open(draw(extension, cell=cell, wall=wall, **options)) as picture:
            assert (codes(centres(picture, cell, wall)) == expected).all()
    assert ("_lay_band" in compiled) == (worth_compiling == 0)


def test_colours(draw):
    with Image.open(draw(".png", colors={"wall": "navy", "background": "#ffe"})) as picture:
        assert {color for _, color in picture.convert("RGB").getcolors()} == {
            (0, 0, 128),
            (255, 255, 238),
        }


def test_npy_and_csv(draw):
    grid = np.load(draw(".npy", **SOLVE))
    assert grid.dtype == np.int8 and np.array_equal(grid, WALLS)
    assert np.array_equal(np.loadtxt(draw(".csv", **SOLVE), delimiter=","), SOLVED)


def test_svg_has_the_walls_and_the_solution(draw):
    root = ElementTree.parse(draw(".svg", **SOLVE)).getroot()
    for name, expected in (("walls", WALLS == 1), ("solution", SOLVED > 1)):
        inked = {"H": np.zeros_like(WALLS), "V": np.zeros_like(WALLS)}
        steps = "".join(path.get("d") for path in root.find(f"*[@id='{name}']"))
        for x, y, x2, y2 in map(ordered, pen_moves(steps)[0]):
            inked["H" if y == y2 else "V"][y : y2 + 1, x : x2 + 1] = 1
        assert np.array_equal(inked["H"] | inked["V"], expected)
    assert [(c.get("cx"), c.get("cy")) for c in root.findall("{*}circle")] == [("5", "3")]


@pytest.mark.parametrize(("paper", "size"), [("a4", (842, 595)), ("letter", (792, 612))])
def test_pdf_has_the_puzzle_then_the_solution(draw, paper, size):
    pages = pypdfium2.PdfDocument(draw(".pdf", paper=paper, **SOLVE).read_bytes())
    for page, expected in zip(pages, (np.where(SOLVED == 2, 0, SOLVED), SOLVED), strict=True):
        assert tuple(map(round, page.get_size())) == size
        pixels = np.array(page.render().to_pil().convert("RGB"))
        ys, xs = np.nonzero(pixels.sum(2) == 0)
        at_y, at_x = (
            np.linspace(v.min() + 3, v.max() - 3, n).astype(int) for v, n in ((ys, 19), (xs, 27))
        )
        assert (codes(pixels[at_y][:, at_x]) == expected).all()


@pytest.mark.parametrize(
    "crop", [(0, 0, 1, 1), (3, 0, 5, 4), (1, 2, 9, 5), (12, 8, 1, 1), (5, 5, 99, 99)]
)
def test_a_crop_is_a_window_on_the_whole(draw, crop):
    x, y, width, height = crop
    window = SOLVED[2 * y : 2 * (y + height) + 1, 2 * x : 2 * (x + width) + 1]
    assert np.array_equal(np.loadtxt(draw(".csv", crop=crop, **SOLVE), delimiter=","), window)


def test_blocks_are_marked_as_mazelib_marks_them(draw):
    assert draw(".txt", style="blocks", **SOLVE).read_text() == "".join(
        "".join(" #+SE"[tile] for tile in line) + "\n" for line in SOLVED
    )


@pytest.mark.parametrize("style", ["lines", "blocks"])
@pytest.mark.parametrize("marks", [{}, {"ends": True}, {"solution": True}])
def test_text_is_the_boards(style, marks, capfd):
    Maze(150, 4, 7).show(style, **marks)
    on_the_board = capfd.readouterr().out
    render(generate(150, 4, 7), style=style, **marks)
    assert capfd.readouterr().out == on_the_board


def test_box_drawing(tmp_path):
    render(generate(2, 2, 1, 1, 0), tmp_path / "maze.txt", style="box")
    lines = (tmp_path / "maze.txt").read_text("utf-8").splitlines()
    assert lines.pop(2) in ("├──╴  │", "│  ╶──┤")
    assert lines == ["┌─────┐", "│     │", "│     │", "└─────┘"]


def test_the_overview_follows_the_solution(tmp_path):
    render(generate(100, 50, 1), tmp_path / "course.png", overview=True)
    with Image.open(tmp_path / "course.png") as picture:
        seen = codes(np.array(picture)[17:512:10, 17:1012:10])
    path = oracle.path(oracle.maze_grid(100, 50, 1), (0, 0), (99, 49))
    assert {(x, y) for y, x in zip(*np.nonzero(seen > 1), strict=True)} == set(path)


@pytest.mark.parametrize("extension", [".png", ".pbm", ".svg", ".pdf", ".txt", ".csv", ".npy"])
def test_an_absurd_output_is_refused_at_once(tmp_path, extension):
    with pytest.raises(EllerError, match=r"that would be .*\d.*crop"):
        render(generate(10**6, 10**6, 1), tmp_path / f"maze{extension}")
    assert not list(tmp_path.iterdir())


# For each option, two values that a format which uses it must draw differently.
TWO_VALUES = {
    "style": ("lines", "box"),
    "cell": (9, 20),
    "wall": (1, 4),
    "colors": ({"wall": "red"}, {"wall": "navy"}),
    "paper": ("a4", "a3"),
    "band": (4, 24),
}


@pytest.mark.parametrize("option", TWO_VALUES)
@pytest.mark.parametrize("output", [*FORMATS, ".eller", "overview"])
def test_an_option_is_noted_exactly_when_it_has_no_effect(draw, output, option):
    extension, extra = (".png", {"overview": True}) if output == "overview" else (output, {})
    notes = Notes()
    one, other = (
        draw(extension, reporter=notes, **extra, **{option: value}).read_bytes()
        for value in TWO_VALUES[option]
    )
    noted = [note for note in notes if note.startswith(f"{option} has no effect on ")]
    assert len(noted) == (2 if one == other else 0)


def test_the_command_names_the_flags_that_had_no_effect(eller):
    plain = eller("generate 5x3 --seed 1")
    noted = eller("generate 5x3 --seed 1 --cell 4 --color wall=red --style lines")
    assert (plain.err, noted.out) == ("", plain.out)
    assert noted.err == "--cell and --color have no effect on .txt output\n"
    Path("loop.txt").write_text("#####\n#   #\n# # #\n#   #\n#####\n")
    drawn = eller("render loop.txt --solution --paper a4 -o loop.svg", 1)
    assert drawn.err.count("--paper has no effect on .svg output\n") == 1
    assert "pixels" in eller("generate 5x3 --cell 0", 2).err


def test_an_option_may_be_a_numpy_array(draw):
    drawn = draw(".csv", start=np.array([2, 1]), finish=np.array([11, 8]), solution=True)
    assert (np.loadtxt(drawn, delimiter=",") == SOLVED).all()


def test_marks_that_an_array_cannot_hold_are_noted(draw):
    notes = Notes()
    draw(".npy", ends=True, reporter=notes)
    assert notes == []
    draw(".npy", solution=True, reporter=notes)
    assert "only walls" in notes[0]


@pytest.mark.parametrize("extension", [".png", ".pbm"])
def test_a_wide_picture_holds_one_line_of_pixels(tmp_path, monkeypatch, extension):
    monkeypatch.setattr(jit, "_WORTH_COMPILING", 0)
    maze, options = generate(9000, 2, 1), {"cell": 56, "wall": 4, "solution": True}
    render(generate(3, 2, 1), tmp_path / f"first{extension}", **options)  # This loads the code.
    monkeypatch.setattr(raster, "_PIXELS_AT_ONCE", 1 << 15)
    tracemalloc.start()
    try:
        render(maze, tmp_path / f"wide{extension}", **options)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    line = 9000 * (56 + 4)  # bytes
    assert peak < 2.5 * line  # The rest is the tiles and the compressor.


@pytest.mark.parametrize("extension", [".png", ".pbm"])
@pytest.mark.parametrize("marks", [{}, SOLVE])
def test_a_line_written_in_pieces_is_the_same(draw, monkeypatch, extension, marks):
    whole = draw(extension, cell=9, wall=2, **marks).read_bytes()
    monkeypatch.setattr(raster, "_PIXELS_AT_ONCE", 16)
    assert draw(extension, cell=9, wall=2, **marks).read_bytes() == whole
