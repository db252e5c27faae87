"""Pictures that were drawn, marked, titled, framed, resized and compressed at random."""

import random

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageOps

from eller_host import EllerError, generate, open_maze, render, to_array
from rig import maps, oracle, samples, sketches


def test_a_few_pictures_of_each_style_are_read_right_or_asked_about(tmp_path):
    """The benchmark does the same with thousands."""
    drawn = [sketches.sketch(seed) for seed in range(8 * len(sketches.STYLES))]
    found = [(samples.outcome(one, tmp_path / "maze"), one) for one in drawn]
    assert [one.story for outcome, one in found if outcome == samples.MISREAD] == []
    assert np.mean([outcome == samples.READ for outcome, one in found if one.should_be_read]) > 0.9


@pytest.fixture
def read(tmp_path):
    def read(picture, **options):
        picture.save(tmp_path / "maze.png", compress_level=1)
        return open_maze(tmp_path / "maze.png", **options)

    return read


@pytest.mark.parametrize("draw", [sketches.round_maze, sketches.hexagonal_maze])
def test_a_maze_that_is_not_square_is_refused(read, draw):
    for seed in range(12):
        dice = random.Random(seed)
        colours = dice.choice(sketches.THEMES)
        picture = draw(dice, *colours)
        if seed % 3 == 1:
            picture = sketches.titled(picture, dice, *colours)
        if seed % 3 == 2:
            picture = sketches.framed(picture, dice, colours[1])
        with pytest.raises(EllerError, match="round, hexagonal"):
            read(picture)


@pytest.mark.parametrize("kind", maps.KINDS)
@pytest.mark.parametrize("tile", [1, 3, 8])
def test_a_real_map_of_pixels_is_read_tile_for_tile(read, kind, tile):
    for seed in range(6):
        tiles = kind(random.Random(seed))
        picture = Image.fromarray(~tiles.repeat(tile, 0).repeat(tile, 1))
        # In thick rock, pixels could as well be the light lines of a drawing on dark paper.
        is_doubtful = tile == 1 and kind in (maps.cave, maps.dungeon)
        with read(ImageOps.expand(picture, seed % 2 * 5, "white"), tiles=is_doubtful) as maze:
            assert np.array_equal(maze.solid(0, len(tiles)), tiles), seed


def test_a_map_that_either_colour_could_wall_asks(read):
    tiles = maps.dungeon(random.Random(217))
    picture = Image.fromarray(np.pad(tiles.repeat(3, 0).repeat(3, 1), 3))
    with pytest.raises(EllerError, match="not certain"):
        read(picture)
    with read(picture, walls="light") as maze:
        assert np.array_equal(maze.solid(0, len(tiles)), tiles)


def test_a_page_with_two_mazes_asks_which(read):
    page, mazes = Image.new("RGB", (400, 200), "white"), []
    for left in (0, 200):
        mazes.append(oracle.maze_grid(9, 8, left))
        pen = sketches.Pen(mazes[-1], 2, 16, 10, ("black", "white"))
        pen.walls("bars", None)
        page.paste(pen.picture, (left, 5))
    with pytest.raises(EllerError, match="holds 2 mazes: 1 at pixel 10,15, 2 at pixel 210,15"):
        read(page)
    for nth, tiles in enumerate(mazes, 1):
        with read(page, nth=nth) as maze:
            assert to_array(maze).tolist() == tiles
    with pytest.raises(EllerError, match="no maze number 3: it holds 2"):
        read(page, nth=3)


@pytest.mark.parametrize("scale", [0.7, 1, 2.1])
def test_our_own_solved_page_is_read_when_it_is_saved_as_png(read, tmp_path, scale):
    render(generate(24, 30, 3), tmp_path / "page.pdf", start=(2, 1), finish=(11, 8), solution=True)
    page = pypdfium2.PdfDocument((tmp_path / "page.pdf").read_bytes())[0]
    with read(page.render(scale=scale).to_pil()) as maze:
        assert to_array(maze).tolist() == oracle.maze_grid(24, 30, 3)
        assert "green at 2,1 and red at 11,8" in maze.assumed


def test_a_plot_with_axes_and_ticks(read):
    tiles = oracle.maze_grid(9, 8, 1)
    pen = sketches.Pen(tiles, 2, 20, 50, ("black", "white"))
    pen.walls("bars", None)
    left, top, right, bottom = 40, 40, pen.picture.width - 40, pen.picture.height - 40
    pen.draw.rectangle((left, top, right, bottom), outline="black")
    for line in range(0, 9, 2):
        at = pen.at(line)
        pen.draw.line((at, bottom, at, bottom + 4), "black")
        pen.draw.line((left - 4, at, left, at), "black")
        pen.draw.text((at, bottom + 8), str(line), "black", anchor="mt")
        pen.draw.text((left - 8, at), str(line), "black", anchor="rm")
    with read(pen.picture) as maze:
        assert to_array(maze).tolist() == tiles and "all is ignored outside" in maze.assumed


def tiled(tiles, size, margin=0):
    """Return black tiles on white."""
    floor = ~np.array(tiles, bool).repeat(size, 0).repeat(size, 1)
    return Image.fromarray(np.pad(floor, margin, constant_values=True)).convert("RGB")


def test_ticks_on_the_corners_of_a_thick_border_are_no_walls(read):
    tiles = oracle.maze_grid(15, 15, 1)
    draw = ImageDraw.Draw(picture := tiled(tiles, 12, 30))
    for at in range(36, picture.width - 30, 60):
        draw.line((25, at, 30, at), "black")
        draw.line((at, picture.height - 30, at, picture.height - 25), "black")
    with read(picture) as maze:
        assert to_array(maze).tolist() == tiles


def test_a_strip_between_a_maze_and_its_axes_is_no_column(read):
    tiles = oracle.maze_grid(5, 5, 1)
    tiles[-2][-1] = 0
    picture = ImageOps.expand(tiled(tiles, 40), (20, 20, 60, 20), "white")
    ImageDraw.Draw(picture).rectangle((20, 20, 500, 459), outline="black")
    with pytest.raises(EllerError):
        read(picture)


def test_a_tiny_maze_with_gaps_and_a_loop_keeps_its_colours(read):
    for seed in range(30):
        tiles = np.array(oracle.maze_grid(4, 4, seed))
        tiles[0, 1] = tiles[-1, -2] = tiles[3:6, 4] = 0
        tiles[4, 4] = 1
        with read(tiled(tiles, 1)) as maze:
            assert np.array_equal(to_array(maze), tiles), seed


def test_obstacles_with_no_border_are_read_only_when_the_walls_are_named(read):
    tiles = np.random.default_rng(1).random((20, 20)) < 0.1
    with pytest.raises(EllerError, match=r"20x20 tiles .* add `tiles=True`, `walls='dark'`"):
        read(tiled(tiles, 10))
    with read(tiled(tiles, 10), walls="dark") as maze:
        assert np.array_equal(maze.solid(0, len(tiles)), tiles)


def test_a_robots_map_is_known_by_its_three_greys(read):
    room = np.pad(np.full((61, 80), 254, np.uint8), 2)
    room[:40, 30:32] = 0
    greys = np.pad(room, 15, constant_values=205)
    with read(Image.fromarray(greys)) as maze:
        assert np.array_equal(maze.solid(0, len(greys)), greys != 254)


def test_a_path_that_fills_most_passages_is_not_taken_for_the_floor(read):
    tiles = oracle.maze_grid(5, 5, 2)
    colours = np.array([(237, 240, 252), (40, 40, 40)], np.uint8)[tiles]
    colours[1:-1, 1:7][np.array(tiles)[1:-1, 1:7] == 0] = 220, 235, 113
    colours[9, 1], colours[1, 9] = (0, 0, 255), (255, 0, 0)
    with read(Image.fromarray(colours.repeat(20, 0).repeat(20, 1))) as maze:
        ends = maze.own_ends()
        assert {ends.start, ends.finish} == {(0, 4), (4, 0)}


def test_two_smoothed_letters_are_the_ends_and_red_dots_are_goals(read):
    tiles = oracle.maze_grid(10, 8, 4)
    letters, dots = (sketches.Pen(tiles, 2, 18, 9, ("black", "white")) for _ in "ab")
    letters.walls("bars", None)
    dots.walls("bars", None)
    for place, letter in (((3, 3), "S"), ((15, 11), "E")):
        letters.draw.text(letters.middle(*place), letter, "black", anchor="mm")
    with read(letters.picture) as maze:
        assert maze.own_ends()[:2] == ((1, 1), (7, 5))
    for cell, colour in (((0, 7), "green"), ((4, 1), "red"), ((9, 3), "red"), ((2, 2), "red")):
        dots.dot(cell, colour, 0.3)
    with read(dots.picture) as maze:
        assert "green at 0,7 and the nearest of 3 marked red" in maze.assumed


def drawn(tiles, margin):
    pen = sketches.Pen(tiles, 2, 22, margin, ("black", "white"))
    pen.walls("bars", None)
    return pen


@pytest.mark.parametrize("colours", [("#ccffcc", "#ffcccc"), ("lightblue", "pink"), ("grey",) * 2])
def test_pale_marks_are_the_ends(read, colours):
    pen = drawn(oracle.maze_grid(6, 5, 1), 9)
    pen.fill((2, 1), colours[0], False)
    pen.dot((4, 3), colours[1], 0.3)
    with read(pen.picture) as maze:
        assert maze.own_ends()[:2] == ((2, 1), (4, 3))


def test_coloured_dots_beside_the_border_may_be_the_ends(read):
    pen = drawn(oracle.maze_grid(6, 5, 1), 30)
    pen.dot((2, -1), "green", 0.3)
    pen.dot((4, 5), "red", 0.3)
    with read(pen.picture) as maze, pytest.raises(EllerError, match="its colours may mark"):
        maze.own_ends()


@pytest.mark.parametrize("margin", [1, 2, 3, 4])
def test_a_close_frame_does_not_close_the_gaps(read, margin):
    for seed in range(4):
        tiles = oracle.maze_grid(6, 5, seed)
        tiles[0][3] = tiles[-1][7] = 0
        picture = ImageOps.expand(drawn(tiles, margin).picture, 8, "black")
        with read(picture, size=(6, 5) if margin == 1 else None) as maze:
            assert to_array(maze).tolist() == tiles


def test_a_bare_frame_is_no_maze_of_one_cell(read):
    with pytest.raises(EllerError):
        read(ImageOps.expand(Image.new("RGB", (84, 84), "white"), 3, "black"))


def test_thin_light_lines_on_dark_paper_are_no_map_of_pixels(read):
    lines = np.zeros((41, 41), bool)
    lines[1:-1:4, 1:-1] = True
    lines[1:9, 5] = True
    with pytest.raises(EllerError, match=r"41x41 tiles .* not certain"):
        read(Image.fromarray(lines))


@pytest.mark.parametrize(
    "seed",
    [
        559,
        1000275,
        2000455,
        2000868,
        2003230,
        2003581,
        3002854,
        4000897,
        7001536,
        8001308,
        8003177,
        9006667,
        9010118,
        20004539,
        22003304,
        22003577,
    ],
)
def test_outlines_fragments_and_walls_lost_to_blur_are_not_believed(tmp_path, seed):
    assert samples.outcome(sketches.sketch(seed), tmp_path / "maze") != samples.MISREAD
