"""Whatever eller writes in a format that it reads comes back the same, with no options."""

import random

import pytest

from eller_host import generate, open_maze, render
from rig.mazes import packed

FORMATS = {
    "png": {},
    "pbm": {},
    "npy": {},
    "csv": {},
    **{style: {"style": style} for style in ("lines", "blocks", "box", "digits")},
}
COLORS = ("black", "white", "yellow", "navy", "red", "#12a150", "#808080")


def drawing_options(form, maze, dice):
    options = dict(FORMATS[form], solution=dice.random() < 0.5)
    cells = [(x, y) for x in range(maze.width) for y in range(maze.height)]
    choices = [{}, {"ends": True}]
    if len(cells) > 1:
        choices.append(dict(zip(("start", "finish"), dice.sample(cells, 2), strict=True)))
    options |= dice.choice(choices)
    if form in ("png", "pbm") and dice.random() < 0.8:
        options |= {"cell": dice.choice((1, 2, 3, 4, 5, 7, 18)), "wall": dice.choice((1, 1, 2, 5))}
    if form == "png":
        options["colors"] = dict(
            zip(("wall", "path", "start"), dice.sample(COLORS, 3), strict=True)
        )
        options["colors"]["background"] = dice.choice(("none", "#fefefe", "#010101"))
    # With one row or column, wide corridors are just an empty room.
    if form in ("npy", "csv", "blocks") and min(maze.width, maze.height) > 1:
        options["corridor"] = dice.choice((1, 1, 2, 3, 4))
    return options


def check(form, seed, folder):
    dice, path = random.Random(seed), folder / f"maze.{'txt' if FORMATS[form] else form}"
    width, height = (dice.choice((1, 2, 3, 3, 4, 8, 21)) for _ in "xy")
    maze = generate(width, height, seed, braid=dice.choice((0, 0, 0.5, 1)))
    options = drawing_options(form, maze, dice)
    render(maze, path, force=True, **options)
    with open_maze(path) as back:
        story = maze, options, back.assumed
        assert (back.width, back.imported.tile_map, back.imported.cut) == (width, False, ""), story
        assert packed(back) == packed(maze), story
        ends = options.get("start", (0, 0)), options.get("finish", (width - 1, height - 1))
        if form == "pbm":  # which tells no start from a finish
            # A checker can miss a cell of one pixel.
            assert options.get("cell") == 1 or set(back.own_ends()[:2]) == set(ends), story
        elif form not in ("npy", "digits") or "start" not in options:  # which hold no marks
            assert back.own_ends()[:2] == ends, story


@pytest.mark.parametrize("form", FORMATS)
def test_a_maze_comes_back_with_its_ends(tmp_path, form):
    for seed in range(120):
        check(form, seed, tmp_path)


@pytest.mark.parametrize("size", ["8x8 -o maze.png", "3x3 --style box -o maze.txt"])
def test_a_braid_with_an_open_ring_is_not_taken_for_a_frame(eller, size):
    for seed in range(1, 9):
        eller(f"generate {size} --seed {seed} --braid 1 --force")
        drawn = eller(f"generate {size.split()[0]} --seed {seed} --braid 1").out
        assert eller(f"render {size.split()[-1]}").out == drawn
