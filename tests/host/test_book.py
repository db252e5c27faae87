"""Books are rasterised by PDFium, and difficulty is checked by brute force."""

import os
import random
import re
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import reportlab

from eller_host import EllerError, book, generate, info, jit, open_maze, render
from eller_host.analysis.difficulty import difficulty
from eller_host.paper.puzzles import rising_puzzles
from eller_host.paper.shaping import shape
from eller_host.progress import SILENT
from rig import oracle
from rig.drawings import solid
from rig.mazes import packed

VERA = Path(reportlab.__file__).with_name("fonts") / "Vera.ttf"
DEJAVU = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
needs_dejavu = pytest.mark.skipif(not DEJAVU.exists(), reason="needs fonts-dejavu-core")
RECIPE = r"Difficulty (\d+) · (\d+)x(\d+), seed (\d+)"
SCALE = 3  # pixels a point


def walked_difficulty(tiles, start, finish):
    """Try every door off the path, and see how far one can get."""
    way, score = oracle.path(tiles, start, finish), 0
    for cell, fork in oracle.search(tiles, start).items():
        if fork in way[:-1] and cell not in way:
            shut = [list(line) for line in tiles]
            shut[cell[1] + fork[1] + 1][cell[0] + fork[0] + 1] = 1
            farthest = list(oracle.search(shut, cell))[-1]
            score += len(f"{len(oracle.path(shut, cell, farthest)):b}")
    return score


def test_difficulty_is_what_a_walk_finds():
    for seed in range(60):
        dice = random.Random(seed)
        width, height = dice.randint(1, 13), dice.randint(1, 9)
        tiles, maze = oracle.maze_grid(width, height, seed), generate(width, height, seed)
        ends = [(dice.randrange(width), dice.randrange(height)) for _ in "ab"]
        assert difficulty(packed(maze), width, *ends) == walked_difficulty(tiles, *ends)
        assert info(maze)["difficulty"] == walked_difficulty(tiles, (0, 0), (width - 1, height - 1))


def test_difficulty_goes_by_a_mazes_own_ends_and_needs_a_small_perfect_maze(tmp_path):
    tiles, path = oracle.maze_grid(9, 7, 1), tmp_path / "maze.txt"
    render(generate(9, 7, 1), path, start=(4, 3), finish=(0, 6))
    with open_maze(path) as marked:
        assert info(marked)["difficulty"] == walked_difficulty(tiles, (4, 3), (0, 6))
    tiles[3][1:-1] = [0] * 17
    path.write_text(solid(tiles))
    with open_maze(path) as looped:
        assert info(looped)["loops"] and info(looped)["difficulty"] is None
    assert info(generate(600, 600, 1))["difficulty"] is None


@pytest.mark.parametrize("seeds", [range(6), pytest.param(range(6, 100), marks=pytest.mark.slow)])
def test_difficulty_never_falls(seeds):
    for seed in seeds:
        dice = random.Random(seed)
        smallest = dice.randint(3, 9), dice.randint(3, 9)
        largest = tuple(side + dice.choice((0, 1, 8)) for side in smallest)
        count = dice.randint(1, 16)
        puzzles = rising_puzzles(count, smallest, largest, seed, SILENT)
        scores = [info(puzzle.maze)["difficulty"] for puzzle in puzzles]
        assert len(scores) == count and scores == sorted(scores), seed
        assert len({puzzle.rows for puzzle in puzzles}) == count


def test_a_long_book_is_chosen_by_compiled_loops_with_the_same_puzzles(monkeypatch):
    def chosen():
        return [p[1:] for p in rising_puzzles(8, (4, 5), (13, 9), 7, SILENT)]

    plain, compiled, wrap = chosen(), set(), jit._wrap
    monkeypatch.setattr(jit, "_WORTH_COMPILING", 5000)  # far more than any one of its mazes
    monkeypatch.setattr(jit, "_wrap", lambda loop: compiled.add(loop.__name__) or wrap(loop))
    assert chosen() == plain
    assert compiled >= {"advance", "_score"}


def runs(inked):
    edges = np.flatnonzero(np.diff(inked, prepend=False, append=False))
    return [slice(*pair) for pair in edges.reshape(-1, 2)]


def mazes_on(page):
    """Their pixels, in reading order. White space parts them from each other and from text."""
    pixels = np.array(page.render(SCALE).to_pil().convert("RGB"))
    ink, found = pixels.max(2) < 100, []
    for across in runs(ink[110 * SCALE : -45 * SCALE].any(0)):
        for down in runs(ink[:, across].any(1)):
            if down.stop - down.start > 50 * SCALE:
                inner = max(runs(ink[down, across].any(0)), key=lambda run: run.stop - run.start)
                found.append((down.stop > len(ink) * 0.6, pixels[down, across][:, inner]))
    return [picture for _, picture in sorted(found, key=lambda one: one[0])]


def read_tiles(picture, width, height):
    """The walls, and the tiles that have a colour."""
    rim = len(picture) / (16 * height + 2)  # half a wall
    ys = np.linspace(rim, picture.shape[0] - rim, 2 * height + 1).astype(int)
    xs = np.linspace(rim, picture.shape[1] - rim, 2 * width + 1).astype(int)
    tiles = picture[ys][:, xs]
    coloured = np.argwhere(np.ptp(tiles, axis=2) > 80).tolist()
    return (tiles.max(2) < 100).astype(int).tolist(), set(map(tuple, coloured))


@pytest.mark.parametrize(("per_page", "pages"), [(1, 6 + 2), (4, 2 + 2)])
def test_each_printed_maze_is_its_recipe(eller, per_page, pages):
    eller(f"book --count 6 --from 6x7 --to 15x20 --seed 3 --per-page {per_page} -o book.pdf")
    document = pypdfium2.PdfDocument(Path("book.pdf").read_bytes())
    text = " ".join(page.get_textpage().get_text_range() for page in document)
    recipes = [tuple(map(int, recipe)) for recipe in re.findall(RECIPE, text)]
    labels = [f"{kind} {number}" for kind in ("Maze", "Answer") for number in range(1, 7)]
    assert len(document) == pages and re.findall(r"(?:Maze|Answer) \d+", text) == labels
    assert recipes[:6] == recipes[6:] == sorted(recipes[:6])
    assert (recipes[0][1:3], recipes[-1][1:3]) == ((6, 7), (15, 20))
    pictures = [picture for page in document for picture in mazes_on(page)]
    for label, (score, width, height, seed), picture in zip(labels, recipes, pictures, strict=True):
        _, join, drop = generate(width, height, seed, winding=True).recipe.numbers()
        tiles = oracle.maze_grid(width, height, seed, join=join, drop=drop)
        ends = (0, 0), (width - 1, height - 1)
        assert score == walked_difficulty(tiles, *ends)
        marked = {(1, 1), (2 * height - 1, 2 * width - 1)}
        if label.startswith("Answer"):
            marked = oracle.path_tiles(oracle.path(tiles, *ends))
            marked |= {(0, 1), (2 * height, 2 * width - 1)}
        tiles[0][1] = tiles[-1][-2] = 0
        assert read_tiles(picture, width, height) == (tiles, marked), label


def test_the_reported_seed_gives_the_same_book(eller):
    seed = re.search(r"seed (\d+)", eller("book --count 3 --to 6x6 -o drawn.pdf").err)[1]
    eller(f"book --count 3 --to 6x6 --seed {seed} -o same.pdf")
    eller(f"book --count 3 --to 6x6 --seed {int(seed) ^ 1} -o other.pdf")
    drawn, same, other = (Path(f"{name}.pdf").read_bytes() for name in ("drawn", "same", "other"))
    assert drawn == same != other


@pytest.mark.parametrize(
    ("title", "font"),
    [
        ("Zoë (4b) \\ <b>&amp; 100%", None),
        ("W" * 100, None),
        ("Ærø office", VERA),
        pytest.param("Лабиринты Łódź λ 😀", DEJAVU, marks=needs_dejavu),
        pytest.param("مَتاهات الأولاد", DEJAVU, marks=needs_dejavu),
        pytest.param("מבוכים", DEJAVU, marks=needs_dejavu),
    ],
)
def test_a_title_stays_text_and_on_the_page(tmp_path, title, font):
    book(tmp_path / "book.pdf", 1, largest=(3, 3), title=title, font=font)
    document = pypdfium2.PdfDocument((tmp_path / "book.pdf").read_bytes())
    assert document.get_metadata_value("Title") == title
    for page in document:
        assert page.get_textpage().get_text_range().splitlines()[0] == title
        inked = np.flatnonzero((np.array(page.render().to_pil().convert("L"))[:65] < 200).any(0))
        assert inked[0] > 40 and abs(inked[0] + inked[-1] - page.get_width()) < 6


@needs_dejavu
def test_arabic_is_joined_and_runs_leftwards_around_its_numbers():
    assert [one.text for one in shape("بب 12 ab", DEJAVU)] == list("ab 12 بب")
    # Unicode has a letter of its own for each joined form.
    forms = ["\N{ARABIC LETTER BEH FINAL FORM}", "\N{ARABIC LETTER BEH INITIAL FORM}"]
    joined = [shape(form, DEJAVU)[0].outline for form in forms]
    assert [one.outline for one in shape("بب", DEJAVU)] == joined
    parted = shape("ب\N{ZERO WIDTH NON-JOINER}ب", DEJAVU)
    assert {one.outline for one in parted} - {""} == {shape("ب", DEJAVU)[0].outline}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--title Łódź", "U+0141 LATIN CAPITAL LETTER L WITH STROKE, U+017A"),
        ("--title 迷路", "--font FILE"),
        (f"--title a迷 --font {VERA}", "lacks U+8FF7 CJK UNIFIED IDEOGRAPH-8FF7\n"),
        (f"--title אa(b) --font {VERA}", "brackets"),
        ("--title a\x07", "cannot have U+0007"),
        ("--title " + "a" * 101, "at most 100"),
        ("--font missing.ttf", "no font file"),
        ("--font .", "no font file"),
        (f"--font {__file__}", "is not a font"),
        ("--count 0", "count must be"),
        ("--per-page 13", "to a page must be"),
        ("--seed -1", "seed must be"),
        ("--from 20x20 --to 30x10", "cannot go from 20x20 to 30x10"),
        ("--from 1x9", "at least 3"),
        ("--to 9xinf", "WIDTHxHEIGHT"),
        ("--to 200x200", "under 1 mm"),
        ("--paper b5", "paper must be"),
        ("-o book.png", "ends in .pdf"),
    ],
)
def test_a_bad_request_is_named_and_leaves_nothing(eller, words, cause):
    assert cause in eller(f"book -o book.pdf {words}", 2).err
    assert not os.listdir()


def test_a_damaged_font_is_refused(tmp_path):
    for size in (0, 10, 300, 5000):
        (tmp_path / "cut.ttf").write_bytes(VERA.read_bytes()[:size])
        with pytest.raises(EllerError, match=r"cut\.ttf"):
            book(tmp_path / "book.pdf", 1, font=tmp_path / "cut.ttf")


def test_an_existing_file_needs_force(eller):
    Path("book.pdf").write_text("mine")
    assert "--force" in eller("book -o book.pdf", 2).err
    assert Path("book.pdf").read_text() == "mine"
    eller("book --count 1 --to 4x4 -o book.pdf --force")
    assert Path("book.pdf").read_bytes().startswith(b"%PDF")


def test_one_wide_puzzle_has_the_size_given_and_turns_the_paper(eller):
    eller("book --count 1 --to 30x10 --seed 1 -o wide.pdf")
    page = pypdfium2.PdfDocument(Path("wide.pdf").read_bytes())[0]
    assert page.get_width() > page.get_height()
    assert "30x10, seed" in page.get_textpage().get_text_range()
