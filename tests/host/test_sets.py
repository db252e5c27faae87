"""The algorithm's steps, as `--sets` shows them."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from eller_host import generate, render
from rig import oracle
from rig.mazes import ROOT


def test_the_sets_are_those_of_the_rows_so_far(eller):
    lines = eller("generate 9x6 --seed 3 --sets").out.splitlines()[:-2]
    tiles = oracle.maze_grid(9, 6, 3)
    for y in range(6):
        labels = re.findall(r"\d+", lines[3 * y + 2])
        so_far = [*tiles[: 2 * y + 2], [1] * 19]
        for x in range(9):
            reached = oracle.search(so_far, (x, y))
            assert [(n, y) in reached for n in range(9)] == [n == labels[x] for n in labels]
    walls = [
        re.sub(r"[\dv]", " ", line[:28]).replace("x", "|")
        for n, line in enumerate(lines)
        if n % 3 != 1
    ]
    assert walls == eller("generate 9x6 --seed 3").out.splitlines()


@pytest.mark.parametrize(
    "words", ["41x2", "5xinf", "5x5 -o m.png", "5x5 --solution", "41x2 -o m.svg"]
)
def test_the_sets_are_for_small_plain_mazes(eller, words):
    assert "the sets are shown" in eller(f"generate {words} --sets", 2).err


@pytest.mark.parametrize("seed", range(12))
def test_the_marks_are_where_a_rule_overrode_chance(eller, seed):
    lines = eller(f"generate 9x6 --seed {seed} --sets").out.splitlines()
    tiles, usual = oracle.maze_grid(9, 6, seed), oracle.winding(9, 6)
    for y in range(6):
        joins, drops = oracle.dice(seed, y, 9)
        for x in range(9):
            asked = x > 0 and (y == 5 or joins[x] < usual["join"])
            assert (lines[3 * y + 2][3 * x] == "x") == (asked and tiles[2 * y + 1][2 * x] == 1)
            is_forced = drops[x] >= usual["drop"] and not tiles[2 * y + 2][2 * x + 1]
            assert (lines[3 * y + 3][3 * x + 2] == "v") == is_forced


def test_the_picture_has_the_same_steps_with_a_colour_for_each_set(eller):
    text = eller("generate 8x7 --seed 23 --sets").out.splitlines()[:-2]
    eller("generate 8x7 --seed 23 --sets -o steps.svg")
    panels = ElementTree.parse("steps.svg").findall("{*}g")
    assert len(panels) == 3 * 7 - 1
    for number, panel in enumerate(panels):
        y, step = divmod(number, 3)
        labels = [label.text for label in panel.findall("{*}text")[1:]]
        assert labels == re.findall(r"\d+", text[3 * y + 1 + (step > 0)][:25])
        fills = [cell.get("fill") for cell in panel.findall("{*}path[@opacity='1']")]
        assert len(set(fills)) == len(set(labels)) == len(set(zip(fills, labels, strict=True)))
        for kind, letter, its_step in (("refused", "x", 1), ("forced", "v", 2)):
            marks = panel.findall(f"{{*}}path[@class='{kind}']")
            assert len(marks) == (step == its_step) * text[3 * y + 1 + its_step].count(letter)


def test_another_programs_maze_has_only_the_marks_that_its_walls_prove(eller):
    Path("theirs.txt").write_text(eller("generate 8x4 --seed 23").out)
    steps = eller("render theirs.txt --sets").out.splitlines()[:-2]
    assert [line.endswith("join all") for line in steps if set(line) & {"x", "v"}] == [True]


def test_the_manuals_picture_is_up_to_date(tmp_path):
    render(generate(8, 4, 23), tmp_path / "sets.svg", sets=True)
    assert (tmp_path / "sets.svg").read_text() == (ROOT / "docs/images/sets.svg").read_text()
