"""The page's other features: screens, fingers, keys, the far view, and what goes wrong."""

import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from browser import known
from browser.driver import DESKTOP, FIREFOX, LOST, OPEN, PATH, PHONE, WALL
from eller_host.analysis.distances import LEVELS
from eller_host.drawing.overview import distance_colors
from rig import oracle

pytestmark = pytest.mark.slow

LOOPED = """\
#########
#S      #
# ### # #
  # # #E
# ### # #
#       #
#########
"""
TILE_MAP = """\
############
#S..#......#
#...#..##..#
#......##..#
####...##.E#
#.##.......#
############
"""


@pytest.fixture(params=["served", "one file"])
def address_of(request, eller, serve):
    """Of a file's page, of either kind."""

    def address(name):
        if request.param == "served":
            return serve(name).address
        eller(f"render {name} -o page.html")
        return Path("page.html").resolve().as_uri()

    return address


def grid_of(text):
    lines = text.splitlines()
    return [[int(tile == "#") for tile in line.ljust(len(lines[0]))] for line in lines]


def test_walls_are_crisp_at_any_zoom_and_density(serve, visit):
    maze, server = known.made(150, 100, 3), serve("150x100", "--seed", 3)
    for density, scheme in ((1, "light"), (1.5, "dark"), (2.625, "light")):
        screen = {"viewport": {"width": 640, "height": 480}, "device_scale_factor": density}
        tab = visit(server.address, color_scheme=scheme, **screen)
        assert tab.pixels().shape[1] == 640 * density
        for zoom in (3, 7.3, 41):
            tab.page.goto(f"{server.address}#at=140.37,95.81&zoom={zoom}")
            assert tab.place() == {"at": (140.37, 95.81), "zoom": (zoom,)}
            tab.check(maze)
        floor = tab.pixels()[tab.codes(tab.pixels()) == OPEN][0]
        assert (floor.mean() < 128) == (scheme == "dark")
    tab.press("Light or dark")
    tab.check(maze)
    assert tab.pixels()[tab.codes(tab.pixels()) == OPEN][0].mean() < 128


def test_fingers_on_a_phone(serve, visit):
    maze = known.made(80, 80, 3)
    tab = visit(serve("80x80", "--seed", 3).address + "#at=40,40&zoom=16", **PHONE)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 375
    x, y = tab.point(40, 40)
    tab.touch(*([(x - gap, y), (x + gap, y)] for gap in (30, 45, 60)))
    assert tab.place()["zoom"][0] == pytest.approx(32, abs=0.5)
    tab.touch([(x, y)], [(x, y + 32)], [(x, y + 64)])
    assert tab.place()["at"] == pytest.approx((40, 38), abs=0.2)
    tab.check(maze)

    # A swipe runs along a corridor, up to its next turning.
    def corridor(x, y):
        line = maze.grid[2 * y + 1]
        sides = maze.grid[2 * y][2 * x + 3] and maze.grid[2 * y + 2][2 * x + 3]
        turns = not (maze.grid[2 * y][2 * x + 5] and maze.grid[2 * y + 2][2 * x + 5])
        return not line[2 * x + 2] and not line[2 * x + 4] and sides and turns

    start = next((x, y) for y in range(30, 50) for x in range(30, 50) if corridor(x, y))
    tab.go_to(*start)
    tab.page.touchscreen.tap(*tab.point(*start))
    tab.press("Walk")
    tab.touch([(40, 200)], [(70, 200)], [(100, 202)])
    tab.shows("2 steps")
    tab.check(maze, known.trail([(start[0] + step, start[1]) for step in range(3)], (79, 79)))


def test_keys_alone_and_the_view_follows(serve, visit):
    maze = known.made(60, 40, 3)
    tab = visit(serve("60x40", "--seed", 3).address + "#at=9,9&zoom=48")
    tab.keys("Home", "Shift+ArrowRight", "s", "g", *"40,30", "Enter", "f")
    assert (tab.place()["start"], tab.place()["finish"]) == ((1, 0), (40, 30))
    focused = "document.activeElement.textContent"
    for _ in range(20):
        if tab.page.evaluate(focused) != "Walk":
            tab.keys("Shift+Tab")
    cells = maze.path((1, 0), (40, 30))
    tab.keys("Enter", *known.arrows(cells))
    tab.shows(f"You reached the finish in {len(cells) - 1} steps and ")
    assert tab.place()["at"] == pytest.approx((40, 30), abs=6)
    tab.check(maze, known.trail(cells, (40, 30)))

    place = tab.place()
    tab.page.reload()
    assert tab.place() == place
    tab.press("Explore")
    tab.go_to(60, 0)
    tab.shows("Cell 60,0 is outside the maze, which is 0,0 to 59,39")


def test_the_minimap_and_saving(serve, visit):
    tab = visit(serve("4000x2000", "--seed", 3).address)
    tab.page.locator("#minimap").click(position={"x": 120, "y": 20})
    assert tab.place()["at"] == pytest.approx((3000, 500), abs=30)
    if FIREFOX:
        pytest.skip("Playwright does not hear of Firefox's downloads")
    with tab.page.expect_download() as download:
        tab.press("Save PNG")
    assert re.fullmatch(r"Maze-\d+-\d+\.png", download.value.suggested_filename)
    assert (np.array(Image.open(download.value.path()).convert("RGB")) == tab.pixels()).all()


def test_a_button_takes_the_first_tap_after_a_quick_drag_on_the_minimap(serve, visit):
    tab = visit(serve("400x400", "--seed", 3).address + "#at=200,200&zoom=20", **PHONE)
    tab.place()
    box = tab.page.locator("#minimap").bounding_box()
    x, y = box["x"] + box["width"] - 5, box["y"] + box["height"] / 2
    tab.touch(*([(x - far, y)] for far in range(0, 300, 50)))
    tab.tap("Walk")
    tab.shows("0 steps")


def test_far_out_the_colours_are_distances(eller, visit, address_of):
    eller("generate 420x300 --seed 3 -o maze.eller")
    maze, start = known.made(420, 300, 3), (200, 100)
    steps = np.zeros((300, 420), int)
    for (x, y), before in oracle.search(maze.grid, start).items():
        steps[y, x] = steps[before[::-1]] + 1 if before else 0
    colors = distance_colors()[1 + steps * (LEVELS - 2) // steps.max()]

    screen = {"viewport": {"width": 600, "height": 600}}
    tab = visit(address_of("maze.eller") + "#at=209.5,149.5&zoom=1&start=200,100", **screen)
    tab.shows(f"0 to {steps.max():,} steps from 200,100")

    def inside():
        tab.place()
        pixels = tab.pixels()
        top, left = pixels.shape[0] // 2 - 150, pixels.shape[1] // 2 - 210
        return pixels[top : top + 300, left : left + 420]

    differs = (inside() != colors).any(2)
    differs[92:109, 192:209] = False  # the start's dot
    assert not differs.any()

    tab.press("Solution")
    tab.shows("The solution from")
    course = np.argwhere(tab.codes(inside()) == PATH)[:, ::-1]
    apart = np.abs(course[:, None] - np.array(maze.path(start, (419, 299)))).max(2)
    assert apart.min(1).max() <= 2  # all of the line is on the path
    assert apart.min(0).max() <= 9  # and all of the path is on the line, or under a dot


def test_far_out_a_thin_maze_is_stretched_and_its_course_is_a_line(serve, visit):
    tab = visit(serve("40000x50", "--seed", 3).address)
    tab.keys("0")
    tab.press("Solution")
    tab.shows("The solution from")
    tab.shows("steps from 0,0")
    tab.place()
    pixels = tab.pixels()[:, 40:-40]
    assert (pixels != pixels[0, 0]).any(2).sum(0).min() >= 64
    course = tab.codes(pixels) == PATH
    assert course.any(0).mean() > 0.8 and course.sum(0).mean() < 8


def test_a_long_solve_shows_progress_and_can_be_cancelled(serve, visit):
    tab = visit(serve("30000x30000", "--seed", 3).address)
    tab.keys("0")
    tab.shows("Colour by distance")  # which it has not begun unasked
    tab.press("Solution")
    tab.page.wait_for_function("() => document.getElementById('progress').position > 0")
    tab.go_to(20000, 20000)
    tab.place()
    assert set(np.unique(tab.codes(tab.pixels()))) == {OPEN, WALL}
    tab.press("Cancel")
    tab.page.locator("#task").wait_for(state="hidden")
    assert tab.page.locator("#solution").get_attribute("aria-pressed") == "false"


def test_a_page_keeps_its_marks_colours_and_crop(eller, visit):
    maze = known.made(41, 20, 3)
    eller("generate 41x20 --seed 3 --start 3,4 --solution --color wall=navy -o marked.html")
    tab = visit(Path("marked.html").resolve().as_uri(), color_scheme="dark", **DESKTOP)
    tab.shows("The solution from 3,4 to 40,19")
    tab.check(maze, known.solution(maze.path((3, 4), (40, 19))))
    assert tuple(tab.pixels()[tab.codes(tab.pixels()) == WALL][0]) == (0, 0, 128)

    eller("generate 41x20 --seed 3 --crop 5,3,22x10 -o crop.html")
    crop = np.pad(np.array(maze.grid)[7:26, 11:54], 1, constant_values=1)
    visit(Path("crop.html").resolve().as_uri()).check(known.Known(crop))


def test_a_page_of_25_million_cells(eller, visit):
    eller("generate 5000x5000 --seed 3 -o maze.eller")
    eller("render maze.eller -o maze.html")
    length = int(eller("solve maze.eller").out.split()[-1])
    tab = visit(Path("maze.html").resolve().as_uri())
    tab.press("Solution")
    tab.shows(f"has {length:,} cells")


def test_loops_sealed_cells_and_gaps(visit, address_of):
    Path("looped.txt").write_text(LOOPED)
    tab = visit(address_of("looped.txt"))
    tab.check(known.Known(grid_of(LOOPED)))
    tab.press("Solution")
    tab.shows("The solution from 0,0 to 3,1 has 5 cells")
    tab.click(1, 1)
    tab.shows("there is no path from 0,0 to 1,1")
    tab.press("Farthest two")
    tab.shows(re.compile("Not possible: .*(loop|cut off)"))


def test_a_tile_map(visit, address_of):
    Path("level.txt").write_text(TILE_MAP)
    tab = visit(address_of("level.txt"))
    pitch, _, left, top = tab.geometry()
    drawn = tab.codes(tab.pixels())[-top : 7 * pitch - top, -left : 12 * pitch - left]
    assert (drawn == np.kron(grid_of(TILE_MAP), np.ones((pitch, pitch), int))).all()
    tab.click(4, 1)
    tab.shows("Tile 4,1 is a wall")
    tab.press("Solution")
    tab.shows("The solution from 1,1 to 10,4 has 15 cells")
    tab.keys("w", "ArrowUp", *["ArrowRight"] * 5)
    tab.shows("2 steps")


def test_damage_and_a_stopped_server_are_plain_messages(eller, serve, visit):
    name = "<img src=x onerror=alert(1)> $rows <!--é.eller"
    eller("generate 400x300 --seed 3 -o whole.eller")
    data = bytearray(Path("whole.eller").read_bytes())
    data[5000] ^= 1  # in the second block, which is rows 40 to 79
    Path(name).write_bytes(data[:-9000])
    server = serve(name)
    tab = visit(server.address + "#at=50,60&zoom=8")
    tab.shows(f"{name} is damaged: the block at row 40 fails its checksum; 40 rows are good")
    assert tab.page.title() == name and tab.page.locator("img").count() == 0
    lost = {(line, column): LOST for line in range(81, 161) for column in range(300)}
    tab.check(known.made(400, 300, 3), lost)
    tab.button("Solution").click(force=True)
    tab.shows("some are damaged")
    assert server.stop()[0] == 0
    tab.shows("The viewer has stopped")


def test_a_lost_board_leaves_its_rows(eller, serve, visit, board):
    board.allow(9000)
    server = serve("300x280", "--seed", 7, "--port", board.url, "--timeout", 1, "-o", "m.eller")
    tab = visit(server.address + "#at=20,20&zoom=16")
    tab.shows("The board's stream has stopped: gave up after 1 seconds")
    tab.check(known.made(300, 280, 7))
    status, errors = server.stop()
    assert status == 2 and "eller resume m.eller" in errors
    eller("resume m.eller --local")


def test_ctrl_c_closes_an_endless_maze_and_the_page_follows(eller, serve, visit):
    server = serve("40xinf", "--seed", 7, "--port", "sim", "-o", "endless.eller")
    tab = visit(server.address)
    tab.shows(re.compile(r",\d{3} rows so far"))
    server.interrupt()
    tab.page.get_by_role("button", name="Follow").wait_for(state="hidden")
    height = int(re.match(r"40x(\d+),", tab.page.inner_text("#about"))[1])
    tab.check(known.far_down(40, height, 7, height - 100, 100))
    assert server.stop()[0] == 0
    assert eller("verify endless.eller").out.startswith(f"perfect: 40x{height},")


def test_on_any_phone_the_tools_fit_beside_the_maze(serve, visit):
    tab = visit(serve("1500x1500", "--seed", 2).address)
    for width, height in [(844, 390), (667, 331), (600, 490), (320, 568)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.check_buttons()


def test_cleared_ends_stay_cleared_after_a_reload(eller, visit, tmp_path):
    eller("generate 8x5 --seed 3 --solution -o maze.html")
    tab = visit((tmp_path / "maze.html").as_uri())
    tab.press("Clear")
    tab.page.wait_for_url("**finish=none*")
    tab.page.reload()
    tab.check(known.made(8, 5, 3))
