"""Pictures: our own and other people's, sound and spoiled."""

import io
import random
import struct
import zlib
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw, ImageOps

from eller_host import EllerError, open_maze, solve, to_array, verify
from host.judging import assert_perfect
from rig import oracle
from rig.drawings import pixels, random_tiles, spoiled
from rig.mazes import packed

TILES = oracle.maze_grid(7, 5, 3)


@pytest.fixture
def read(tmp_path):
    def read(data, **options):
        (tmp_path / "maze").write_bytes(data)
        return open_maze(tmp_path / "maze", **options)

    return read


def encoded(picture, kind="PNG"):
    picture.save(file := io.BytesIO(), kind)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["PNG", "PPM", "BMP", "GIF"])
def test_any_widths_margin_and_polarity(read, kind):
    for seed in range(40):
        dice, tiles = random.Random(seed), random_tiles(seed)
        if seed % 2:
            tiles[0][1] = tiles[-2][-1] = 0
        margin = [[dice.choice((0, 0, 1, 4, 9)) for _ in "ab"] for _ in "xy"]
        ink = np.pad(
            pixels(tiles, dice.randint(1, 6), dice.randint(1, 12)), margin if seed % 3 else 0
        )
        picture = Image.fromarray(ink ^ (seed % 4 < 2)).convert(dice.choice(("1", "L", "RGB")))
        with read(encoded(picture, kind)) as maze:
            assert to_array(maze).tolist() == tiles, seed


def drawn_with_lines(tiles, pitch=16, mode="RGB", paper="white"):
    """As most generators do: a stroke for each wall, so that a lone post is not drawn."""
    picture = Image.new(mode, [pitch * (n // 2) + 21 for n in np.shape(tiles)[::-1]], paper)
    pen = ImageDraw.Draw(picture)
    for y, x in np.argwhere(tiles):
        if (x + y) % 2:
            ends = x // 2, y // 2, (x + 1) // 2, (y + 1) // 2
            pen.line([10 + pitch * n for n in ends], "black", 3)
    return picture, pen


def test_strokes_with_loops_on_a_clear_background(read):
    for seed in range(10):
        tiles = spoiled(random_tiles(seed, least=5), random.Random(seed), 40)
        with read(encoded(drawn_with_lines(tiles, mode="RGBA", paper=(0, 0, 0, 0))[0])) as maze:
            assert to_array(maze).tolist() == tiles


@pytest.mark.parametrize("colours", [("green", "red"), ("blue", "magenta"), ("black", "black")])
def test_marks_go_by_colour_and_not_by_shape(read, colours):
    picture, pen = drawn_with_lines(TILES)
    pen.regular_polygon((10 + 16 * 2.5, 10 + 16 * 1.5, 4), 3, fill=colours[0])
    pen.circle((10 + 16 * 4.5, 10 + 16 * 3.5), 4, outline=colours[1])
    with read(encoded(picture)) as maze:
        assert list(solve(maze).cells()) == oracle.path(TILES, (2, 1), (4, 3))


def resized(picture, scale, how=Image.Resampling.BILINEAR):
    return encoded(picture.convert("RGB").resize([int(n * scale) for n in picture.size], how))


@pytest.mark.parametrize("how", ["NEAREST", "BILINEAR", "BICUBIC", "LANCZOS"])
@pytest.mark.parametrize(("wall", "cell"), [(2, 14), (4, 14), (8, 8)])
def test_a_resized_picture(read, how, wall, cell):
    for seed in range(15):
        tiles, scale = random_tiles(seed, least=5), random.Random(seed).uniform(0.6, 3)
        picture = Image.fromarray(~np.pad(pixels(tiles, wall, cell), 7))
        with read(resized(picture, scale, Image.Resampling[how])) as maze:
            assert to_array(maze).tolist() == tiles, seed


def test_shrinking_that_may_have_lost_walls_is_not_believed(read):
    picture = Image.fromarray(~np.pad(pixels(oracle.maze_grid(15, 12, 4), 1, 9), 3))
    with pytest.raises(EllerError, match=r"15x12 cells, not perfect, .* not certain"):
        read(resized(picture, 0.95, Image.Resampling.NEAREST))


def with_a_room(tiles):
    tiles = np.array(tiles, bool)
    tiles[3:6, 3:8] = False
    return tiles


@pytest.mark.parametrize("colour", ["white", "silver", "dimgray", "black"])
@pytest.mark.parametrize("scale", [1, 1.3])
def test_tiles_with_grid_lines_between_them(read, colour, scale):
    for seed in range(8):
        size, tiles = random.Random(seed).randint(12, 20), random_tiles(seed, least=5)
        tiles = with_a_room(tiles) if seed % 2 else np.array(tiles, bool)
        dots = np.array(Image.fromarray(~pixels(tiles, size, size)).convert("RGB"))
        dots[::size] = dots[:, ::size] = ImageColor.getrgb(colour)
        with read(resized(ImageOps.expand(Image.fromarray(dots), 9, "white"), scale)) as maze:
            assert np.array_equal(maze.solid(0, len(tiles)), tiles), seed


def test_a_thin_wall_between_tiles_is_no_grid_line(read):
    ink = pixels(with_a_room(TILES), 12, 12)
    ink[36:72, 60] = True
    with pytest.raises(EllerError, match="To take each pixel for a tile"):
        read(encoded(Image.fromarray(~ink)))


def test_a_margin_is_not_taken_for_the_walls_of_a_perfect_maze(read):
    """With one loop, the walls have as many links as a perfect maze has doors."""
    tiles = np.array(TILES)
    tiles[4, 3 + 2 * tiles[4, 3:-3:2].argmax()] = 0
    with read(encoded(Image.fromarray(~np.pad(pixels(tiles, 5, 5), 5)))) as maze:
        assert np.array_equal(to_array(maze), tiles)


def test_a_clipped_picture_is_never_called_whole(read):
    for seed in range(60):
        dice = random.Random(seed)
        ink = pixels(random_tiles(seed, least=5), dice.randint(1, 3), dice.randint(1, 9))
        clipped = ink[:, : dice.randrange(ink.shape[1] // 2, ink.shape[1] - 3)]
        with pytest.raises(EllerError), read(encoded(Image.fromarray(~clipped))) as maze:
            verify(maze)
            print(seed, maze.assumed)


def test_a_stroke_off_the_grid_makes_it_ask_for_cells_or_tiles(read):
    picture, pen = drawn_with_lines(TILES)
    pen.line((12, 12, 60, 47), "black", 3)
    with pytest.raises(EllerError, match=r"looks like 7x5 cells .* add `size=\(7, 5\)`"):
        read(encoded(picture))
    with read(encoded(picture), size=(7, 5)) as maze:
        assert to_array(maze).tolist() == TILES
    with read(encoded(picture), tiles=True) as maze:
        assert "a tile map of 115x83" in maze.assumed
    with pytest.raises(EllerError, match="fits no grid of 6x5"):
        read(encoded(picture), size=(6, 5))


def test_the_walls_may_be_named_as_dark_or_light(read):
    tiles = with_a_room(TILES)
    data = encoded(Image.fromarray(np.pad(pixels(tiles, 4, 4), 4)))
    with read(data, walls="light") as maze:
        assert np.array_equal(maze.solid(0, len(tiles)), tiles)
    with pytest.raises(EllerError, match="dark or light, not '1'"):
        read(data, walls="1")


def png_that_claims(side):
    data = bytearray(encoded(Image.new("1", (8, 8))))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


NOISE = Image.fromarray(np.random.default_rng(1).integers(0, 256, (60, 60, 3), np.uint8))
REFUSED = {
    "photograph": encoded(NOISE),
    "photograph or a scan": encoded(NOISE, "JPEG"),
    "one colour": encoded(Image.new("L", (9, 9))),
    "too large: 13,100": png_that_claims(13_100),
    "too large": png_that_claims(1_000_000),
    "damaged picture": encoded(NOISE)[:500],
    "a PDF": b"%PDF-1.4\n",
    "SVG": b'<?xml version="1.0"?>\n<svg>',
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_for_what_it_is(read, cause):
    with pytest.raises(EllerError, match=cause):
        read(REFUSED[cause])


@pytest.mark.parametrize("kind", ["PNG", "PPM", "BMP", "GIF"])
def test_corrupt_bytes_are_refused_or_judged_truly(read, kind):
    sound = encoded(Image.fromarray(~pixels(TILES, 1, 2)), kind)
    with read(sound) as maze:
        assert packed(maze) == b"".join(oracle.rows(7, 5, 3))
    for seed in range(60):
        dice, data = random.Random(seed), bytearray(sound)
        at = dice.randrange(len(data))
        data[at : at + dice.choice((1, 1, 4, 999))] = dice.randbytes(dice.choice((0, 1, 1, 4)))
        with suppress(EllerError), read(bytes(data)) as maze:
            verify(maze)
            assert_perfect(maze)


def test_an_animation_is_refused(read):
    first, data = Image.fromarray(~pixels(TILES, 1, 2)).convert("L"), io.BytesIO()
    first.save(data, "GIF", save_all=True, append_images=[first.rotate(180)])
    with pytest.raises(EllerError, match="an animation"):
        read(data.getvalue())
