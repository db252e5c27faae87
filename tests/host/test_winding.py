import re
from binascii import crc32
from pathlib import Path

import numpy as np
import pytest

from eller import Maze
from eller_host import generate, solve
from rig import oracle
from rig.mazes import WINDING_SIZES


def test_the_choice_is_fixed_for_good():
    chosen = [generate(*size, winding=True).recipe.numbers()[1:] for size in WINDING_SIZES]
    assert crc32(repr(chosen).encode()) == 3111496147
    sizes = [(1, 1), (20, 20), (40, 25), (100, 100), (2000, 100), (80, None), (9000, 3)]
    tops = [b"".join(generate(*size, 7, winding=True).bands(0, 25)) for size in sizes]
    assert crc32(b"".join(tops)) == 2219211609
    assert Maze(40, 25, 7, winding=True).recipe.numbers() == (7, 164, 113)


def test_the_choice_is_the_formulas():
    for width, height in WINDING_SIZES:
        _, join, drop = generate(width, height, winding=True).recipe.numbers()
        side = min(width, height or width)
        assert join + drop - 256 == min(40, int(260 / (side * side * width) ** 0.25 + 0.5))


def test_it_is_the_default_up_to_a_hundred_billion_cells():
    for size in (*WINDING_SIZES, (10**6, 10**5), (10**6, 10**5 + 1), (4_000_000, None)):
        is_vast = size[1] is not None and size[0] * size[1] > 10**11
        usual = oracle.PLAIN if is_vast else oracle.winding(*size)
        assert Maze(*size, 7).recipe.numbers() == (7, usual["join"], usual["drop"])
    assert Maze(40, 25, 7, join=1).recipe.numbers() == (7, 256, 100)
    assert Maze(40, 25, 7, winding=False).recipe.numbers() == (7, 150, 100)


def test_few_solutions_run_along_the_last_row():
    def share(**recipe):
        paths = [solve(generate(44, 27, seed, **recipe)).cells() for seed in range(200)]
        return np.mean([sum(y == 26 for _, y in path) >= 22 for path in paths])

    assert share() <= 0.1 < 0.3 < share(winding=False)


@pytest.mark.parametrize("verb", ["generate", "stream --port sim"])
@pytest.mark.parametrize("words", ["", " no-winding", " join=0.500", " join=0.250 drop=1.000"])
def test_every_report_has_the_fewest_words_that_make_the_maze_again(eller, verb, words):
    flags = words.replace(" ", " --").replace("=", " ")
    drawn = eller(f"{verb} 30x9{flags}")
    assert re.fullmatch(rf"seed \d+{flags}\n", drawn.err)
    assert eller(f"generate 30x9 --{drawn.err}").out == drawn.out
    saved = eller(f"{verb} 30x9 --seed 7{flags} -o m.eller").err
    eller("render m.eller -o m.svg")
    name = "30x9, seed 7" + words.replace(" ", ", ").replace("=", " ")
    for report in (saved, Path("m.svg").read_text(), eller("verify m.eller").out):
        assert re.search(name + "[\n<]", report)
    typed = f"maze 30x9 seed=7{words}"
    assert eller(f"send {typed} --port sim").out.splitlines()[-1] == typed


def test_a_maze_whose_size_does_not_give_its_recipe_says_so():
    assert str(Maze(10**6, 10**6, 7)) == "1000000x1000000 seed=7"
    assert str(Maze(10**6, 10**6, 7, winding=True)) == "1000000x1000000 seed=7 winding"
    for height, more in ((12, " join=0.621 drop=0.418"), (80, "")):
        maze = Maze(80, seed=7)
        maze.height = height
        assert str(maze) == f"80x{height} seed=7{more}"


def test_it_excludes_join_and_drop(eller):
    for flag in ("--join 0.586", "--drop 0"):
        assert "winding chooses join and drop" in eller(f"generate 9x9 --winding {flag}", 2).err
    assert "winding chooses" in eller("send maze 9x9 winding join=1 --port sim", 2).err
