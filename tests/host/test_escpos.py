from pathlib import Path

import numpy as np
import pytest

from rig import oracle
from rig.printer import decode, tiles_on


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (24, 9), (96, 4), (127, 5)])
def test_another_decoder_finds_the_maze_and_its_recipe(eller, size):
    eller("generate {}x{} --seed 4294967295 --join 0.5 -o m.escpos".format(*size))
    dots, text = decode(Path("m.escpos").read_bytes())
    expected = oracle.maze_grid(*size, 4294967295, join=128)
    expected[0][1] = expected[-1][-2] = 0
    assert tiles_on(dots, *size) == expected
    assert text.split() == ["{}x{}".format(*size), "seed=4294967295", "join=0.500"]


def test_taller_bands_give_the_same_dots_in_fewer_commands(eller):
    eller("generate 9x2 --seed 1 -o short.escpos")
    eller("generate 9x2 --seed 1 --band 255 -o tall.escpos")
    short, tall = (Path(name).read_bytes() for name in ("short.escpos", "tall.escpos"))
    assert tall.count(b"\x1dv0") == 1 and (decode(tall)[0] == decode(short)[0]).all()
    assert "from 1 to 255" in eller("generate 9x2 --band 256 -o m.escpos", 2).err


def test_the_start_is_a_disc_and_the_finish_a_cross(eller):
    eller("generate 2x1 --seed 1 -o m.escpos")
    dots, _ = decode(Path("m.escpos").read_bytes())
    left = np.flatnonzero(dots[0])[0] + 9
    start, finish = (dots[9:48, at : at + 39] for at in (left, left + 48))
    middle, beside, corner = (19, 19), (19, 8), (6, 6)
    assert [start[at] for at in (middle, beside, corner)] == [1, 1, 0]
    assert [finish[at] for at in (middle, beside, corner)] == [1, 0, 1]


@pytest.mark.parametrize("words", ["128x2", "9x9 --crop 0,0,2x2", "9x9 --farthest"])
def test_what_a_receipt_cannot_show_is_refused(eller, words):
    assert "a receipt" in eller(f"generate {words} -o m.escpos", 2).err


def test_cells_too_small_for_a_mark_stay_blank(eller):
    eller("generate 96x1 --seed 1 -o m.escpos")
    dots, _ = decode(Path("m.escpos").read_bytes())
    assert dots[1:3].sum() == 4  # only the two end walls


def test_a_drawing_with_the_usual_gaps_makes_a_receipt(eller):
    eller("generate 12x5 --seed 3 --ends -o m.txt")
    eller("render m.txt -o m.escpos")
    expected = oracle.maze_grid(12, 5, 3)
    expected[0][1] = expected[-1][-2] = 0
    assert tiles_on(decode(Path("m.escpos").read_bytes())[0], 12, 5) == expected


def test_a_gap_that_a_receipt_would_close_is_refused(eller):
    Path("maze.txt").write_text("#####\n    #\n### #\n#   #\n#####\n")
    assert "no ends but" in eller("render maze.txt -o maze.escpos", 2).err
