"""Real sizes, posters, the marks' shapes, and SVG for plotters and cutters."""

import os
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from eller_host import EllerError, generate, jit, open_maze, render, to_array
from eller_host.drawing import pen, raster
from rig import oracle
from rig.drawings import pen_moves, pixels, solid, spoiled, unit_steps

DOTS = 4  # a millimetre
POINTS = 72 / 25.4  # a millimetre
MARGIN = 15 * DOTS


def pages_of(name):
    return list(pypdfium2.PdfDocument(Path(name).read_bytes()))


def text_of(page):
    return page.get_textpage().get_text_range()


def rasterised(page, dots=DOTS):
    return np.array(page.render(dots / POINTS).to_pil().convert("RGB"))


def trimmed(page):
    """Cut at the marks in its top and left margins, or else at the margins."""
    picture = rasterised(page)
    ink, cuts = picture.min(2) < 200, []
    for edge in (ink[:, MARGIN - 3 * DOTS], ink[MARGIN - 3 * DOTS]):
        at = np.flatnonzero(edge[: -MARGIN + DOTS])
        near, far = at[at < len(edge) / 2], at[at > len(edge) / 2]
        cuts.append(slice(near[0] if len(near) else MARGIN, far[0] if len(far) else -MARGIN))
    return picture[tuple(cuts)]


def measured(picture, width, height):
    """The colour of each tile, and the maze's size in millimetres."""
    ys, xs = np.nonzero(picture.max(2) < 100)
    rows = np.linspace(ys.min() + 2, ys.max() - 1, 2 * height + 1).astype(int)
    columns = np.linspace(xs.min() + 2, xs.max() - 1, 2 * width + 1).astype(int)
    return picture[rows][:, columns], (np.ptp(xs) / DOTS, np.ptp(ys) / DOTS)


@pytest.mark.parametrize(
    ("width", "height", "paper", "across", "down"),
    [
        (50, 45, "a5", 2, 3),
        (150, 6, "100x200", 6, 1),
        (4, 70, "letter", 1, 2),
        pytest.param(140, 110, "a4", 5, 3, marks=pytest.mark.slow),
    ],
)
def test_sheets_put_together_are_the_maze(eller, width, height, paper, across, down):
    size = f"--cell 5mm --wall 1mm --paper {paper}"
    eller(f"generate {width}x{height} --seed 7 {size} --solution -o m.pdf")
    first, *sheets = pages_of("m.pdf")
    total, tiles = across * down, oracle.maze_grid(width, height, 7)
    assert f"{total} sheets, {across} across and {down} down" in text_of(first)
    assert len(sheets) == 2 * total
    way = oracle.path_tiles(oracle.path(tiles, (0, 0), (width - 1, height - 1)))
    tiles[0][1] = tiles[-1][-2] = 0
    for some, marked in ((sheets[:total], {min(way), max(way)}), (sheets[total:], way)):
        places = {}
        for sheet in some:
            row, column = map(int, re.search(r"row (\d+), column (\d+)", text_of(sheet)).groups())
            places[row - 1, column - 1] = trimmed(sheet)
        poster = np.vstack([np.hstack([places[y, x] for x in range(across)]) for y in range(down)])
        seen, millimetres = measured(poster, width, height)
        assert millimetres == pytest.approx((6 * width + 1, 6 * height + 1), abs=0.6)
        assert (seen.max(2) < 100).astype(int).tolist() == tiles
        coloured = np.argwhere(np.ptp(seen[1:-1], axis=2) > 80) + np.array([1, 0])
        assert set(map(tuple, coloured.tolist())) == marked


def test_neighbouring_sheets_overlap(eller):
    eller("generate 60x20 --seed 7 --cell 5mm --wall 1mm --paper 180x254 -o m.pdf")
    left, right = (rasterised(page).max(2) < 128 for page in pages_of("m.pdf")[1:])
    shared = left[MARGIN:-MARGIN, -MARGIN - 10 * DOTS : -MARGIN]
    assert shared.mean() > 0.1
    assert (shared != right[MARGIN:-MARGIN, MARGIN : MARGIN + 10 * DOTS]).mean() < 0.03


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("9x12 --paper A0", (841, 1189)),
        ("12x9 --paper a3", (420, 297)),
        ("9x12 --paper legal", (215.9, 355.6)),
        ("9x12 --paper 300x100.5", (100.5, 300)),
        ("9x12 --paper 8.5x11in", (215.9, 279.4)),
        ("40x5 --cell 0.5cm", (297, 210)),
        pytest.param("500x360 --paper letter", (279.4, 215.9), marks=pytest.mark.slow),
    ],
)
def test_paper_turns_to_fit(eller, words, size):
    eller(f"generate {words} -o m.pdf")
    (page,) = pages_of("m.pdf")
    assert [side / POINTS for side in page.get_size()] == pytest.approx(size, abs=0.01)


def test_a_wall_alone_is_real_on_a_maze_that_fills_the_page(eller):
    eller("generate 10x10 --seed 1 --wall 2mm -o m.pdf")
    line = rasterised(pages_of("m.pdf")[0]).max(2)[148 * DOTS - 30] < 128
    edges = np.flatnonzero(np.diff(line)) / DOTS
    assert (edges[1] - edges[0], edges[-1] - edges[0]) == pytest.approx((2, 180), abs=0.3)


def test_an_svg_has_a_real_size(eller):
    eller("generate 10x4 --cell 6mm --wall 0.5mm -o m.svg")
    root = ElementTree.parse("m.svg").getroot()
    assert (root.get("width"), root.get("height")) == ("65.5mm", "26.5mm")
    unit = 65.5 / float(root.get("viewBox").split()[2])
    assert float(root.find("{*}g").get("stroke-width")) * unit == pytest.approx(0.5, abs=0.001)


def test_a_crop_says_so(eller):
    for name in ("m.pdf", "m.svg"):
        eller(f"generate 30xinf --seed 7 --crop 25,900,10x8 -o {name}")
    for text in (text_of(pages_of("m.pdf")[0]), Path("m.svg").read_text()):
        assert "30xinf, seed 7 (a crop: 5x8 cells from 25,900)" in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("1000x1000 --cell 5mm --wall 1mm -o m.pdf", "864 sheets, and the most is 200"),
        ("9x9 --cell 6mm -o m.png", "only in a PDF or an SVG"),
        ("9x9 --cell 6mm --wall 2 -o m.pdf", "both"),
        ("9x9 --cell 6.5 -o m.pdf", "not '6.5'"),
        ("9x9 --wall 0mm -o m.svg", "from 0.01"),
        ("9x9 --paper a6 -o m.pdf", "WxH in mm"),
        ("9x9 --paper 10x10 -o m.pdf", "from 70"),
        ("9x9 --outline -o m.pdf", ".svg"),
        ("600x600 --outline -o m.svg", "360,000 cells"),
        ("9x9 --color wall=none -o m.svg", "bad colour"),
    ],
)
def test_a_bad_request_is_named_and_leaves_nothing(eller, words, cause):
    assert cause in eller(f"generate {words}", 2).err
    assert not os.listdir()


def shape_of(grey):
    ys, xs = np.nonzero(grey < 200)
    mark = grey[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1] < 200
    middle, near = len(mark) // 2, len(mark) // 8
    inked = (mark[middle, middle], mark[middle, near], mark[near, near])
    return {(1, 1, 0): "disc", (1, 1, 1): "disc", (1, 0, 1): "cross"}.get(inked)


@pytest.mark.parametrize("cell", [5, 6, 9, 18, 60])
@pytest.mark.parametrize("extension", ["png", "pbm"])
@pytest.mark.parametrize("pixels_at_once", [8, 1 << 22])
def test_in_grey_pixels_the_ends_differ(eller, monkeypatch, extension, cell, pixels_at_once):
    monkeypatch.setattr(raster, "_PIXELS_AT_ONCE", pixels_at_once)
    ends = "--start 3,2 --finish 5,2 --crop 2,1,4x3"
    eller(f"generate 7x5 --seed 1 {ends} --cell {cell} --wall 2 -o m.{extension}")
    with Image.open(f"m.{extension}") as picture:
        row = np.array(picture.convert("L"))[cell + 4 :][:cell]
    cells = [row[:, 2 + x * (cell + 2) :][:, :cell] for x in (1, 3)]
    assert list(map(shape_of, cells)) == ["disc", "cross"]


@pytest.mark.parametrize(("extension", "cell"), [("png", 2), ("png", 3), ("pbm", 3), ("pbm", 4)])
def test_in_a_few_pixels_the_ends_still_differ(eller, extension, cell):
    eller(f"generate 3x1 --start 0,0 --finish 2,0 --cell {cell} --wall 1 -o m.{extension}")
    with Image.open(f"m.{extension}") as picture:
        ink = np.array(picture.convert("L"))[1:-1] < 200
    start, finish = ink[:, 1 : 1 + cell], ink[:, -1 - cell : -1]
    assert start.any() and finish.any() and (start != finish).any()


def test_a_small_start_does_not_make_a_corridor_read_as_another(eller):
    eller("generate 1x7 --seed 1 --solution --cell 3 --wall 5 -o m.pbm")
    assert "perfect: 1x7" in eller("verify m.pbm").out


def test_in_a_grey_pdf_the_ends_differ(eller):
    eller("generate 2x1 --seed 1 --start 0,0 --finish 1,0 --cell 20mm --wall 1mm -o m.pdf")
    grey = rasterised(pages_of("m.pdf")[0]).mean(2)[96 * DOTS : 114 * DOTS]
    cells = [grey[:, x * DOTS : (x + 18) * DOTS] for x in (129, 150)]
    assert list(map(shape_of, cells)) == ["disc", "cross"]


def test_no_background(eller):
    for name in ("m.svg", "m.png", "m.pdf"):
        eller(f"generate 7x5 --seed 3 --color background=none --color wall=white -o {name}")
    assert "background" not in Path("m.svg").read_text()
    on_blue = pages_of("m.pdf")[0].render(fill_color=(0, 0, 255, 255)).to_pil().convert("RGB")
    assert 0 < (np.array(on_blue).min(2) == 255).mean() < 0.1
    with Image.open("m.png") as picture, open_maze("m.png") as back:
        opaque = np.array(picture.convert("RGBA"))[:, :, 3] > 0
        assert np.array_equal(opaque, pixels(oracle.maze_grid(7, 5, 3), 3, 18))
        assert to_array(back).tolist() == oracle.maze_grid(7, 5, 3)


def group(path, name):
    found = ElementTree.parse(path).getroot().find(f"*[@id='{name}']")
    return "".join(part.get("d") for part in found)


def steps_between(inked):
    level = np.argwhere(inked[:, :-1] & inked[:, 1:]).tolist()
    upright = np.argwhere(inked[:-1] & inked[1:]).tolist()
    return sorted([(x, y, False) for y, x in level] + [(x, y, True) for y, x in upright])


@pytest.mark.parametrize("worth_compiling", [pytest.param(0, marks=pytest.mark.slow), 1e9])
def test_the_pen_draws_everything_once(tmp_path, monkeypatch, worth_compiling):
    monkeypatch.setattr(jit, "_WORTH_COMPILING", worth_compiling)
    for seed in range(40):
        dice = random.Random(seed)
        monkeypatch.setattr(pen, "_TILES_AT_ONCE", dice.choice((1, 150, 9999)))
        maze = generate(dice.choice((1, 2, 9, 20)), dice.choice((1, 3, 14)), seed)
        marks = {"solution": seed % 2, "crop": (0, 0, 7, 8) if seed % 3 == 0 else None}
        for name in ("m.svg", "m.csv"):
            render(maze, tmp_path / name, force=True, **marks)
        tiles = np.loadtxt(tmp_path / "m.csv", delimiter=",")
        for name, inked in (("walls", tiles == 1), ("solution", tiles > 1))[: 1 + seed % 2]:
            lines, _ = pen_moves(group(tmp_path / "m.svg", name))
            assert unit_steps(lines) == steps_between(inked), seed


@pytest.mark.parametrize("winding", [False, True])
def test_the_pen_is_seldom_up(tmp_path, winding):
    render(generate(100, 100, 7, winding=winding), tmp_path / "m.svg")
    lines, lifted = pen_moves(group(tmp_path / "m.svg", "walls"))
    assert lifted < 0.5 * len(unit_steps(lines))


def test_an_outline_encloses_just_the_walls(tmp_path):
    for seed in range(20):
        dice = random.Random(seed)
        tiles = spoiled(oracle.maze_grid(dice.randint(3, 9), 6, seed), dice, seed // 2)
        tiles[0][1] = tiles[-1][-2] = seed % 2
        (tmp_path / "m.txt").write_text(solid(tiles))
        with open_maze(tmp_path / "m.txt") as maze:
            render(maze, tmp_path / "m.svg", force=True, outline=True, cell="3mm", wall="1mm")
        expected = pixels(tiles, 1, 3)  # a pixel a millimetre
        winding = np.zeros(expected.shape, int)
        *shapes, rest = group(tmp_path / "m.svg", "walls").split("Z")
        for shape in shapes:
            numbers = np.array(re.findall(r"[-\d.]+", shape), float)
            corners = (2 * numbers + 0.5).round().astype(int).reshape(-1, 2)
            for (x, y), (x2, y2) in zip(corners, np.roll(corners, -1, 0), strict=True):
                assert (x == x2) != (y == y2)
                winding[min(y, y2) : max(y, y2), x:] += np.sign(y - y2)
        assert not rest and np.array_equal(winding, expected), seed


def test_an_outline_has_no_marks_for_a_cutter_to_cut(eller):
    eller("generate 9x9 --seed 1 --ends --outline -o m.svg")
    assert re.findall(r"<(\w+)", Path("m.svg").read_text()) == ["svg", "title", "g", "path"]


def test_pixels_in_a_pdf_and_a_cropped_page_come_with_a_note(eller):
    assert "6mm" in eller("generate 9x9 --seed 1 --cell 6 -o m.pdf").err
    assert "not a puzzle" in eller("generate 9x9 --seed 1 --crop 1,1,4x4 -o m.html").err


@pytest.mark.parametrize("wish", [{"cell": 6.5}, {"colors": {"path": (255, 0, 0)}}])
def test_a_value_of_the_wrong_kind_is_named(tmp_path, wish):
    with pytest.raises(EllerError, match=r"like 6mm|#rrggbb"):
        render(generate(3, 3, 1), tmp_path / "m.pdf", **wish)


@pytest.mark.parametrize(("wall", "fits"), [("2mm", True), ("3mm", False)])
def test_passages_are_never_squeezed_narrower_than_their_walls(eller, wall, fits):
    said = eller(f"generate 40x40 --seed 1 --wall {wall} -o maze.pdf").err  # 180 mm are free
    assert ("sheets" not in said) == fits
