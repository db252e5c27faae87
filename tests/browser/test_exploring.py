"""Moving, zooming, solving and walking, in each of the four kinds of page."""

import re
from pathlib import Path

import pytest

from browser import known
from browser.driver import BLANK
from eller_host import generate, to_array
from rig import oracle

pytestmark = pytest.mark.slow

SIZE, SEED = (300, 280), 7  # over a tile each way
SEAM = (256, 256)  # where four tiles meet


@pytest.fixture(scope="module")
def maze():
    return known.made(*SIZE, SEED)


def move_and_zoom(tab, maze, cell):
    tab.go_to(*cell)
    assert tab.place()["at"] == cell
    tab.check(maze)

    mouse, (x, y) = tab.page.mouse, tab.point(*cell)
    zoom = tab.place()["zoom"][0]
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 5 * zoom, y + 3 * zoom, steps=4)
    mouse.up()
    assert tab.place()["at"] == pytest.approx((cell[0] - 5, cell[1] - 3), abs=0.01, rel=0)
    assert "start" not in tab.place()  # a drag is no click
    tab.check(maze)

    mouse.wheel(0, -300)
    assert tab.place()["zoom"][0] > 2 * zoom
    tab.shows("Cell {},{}".format(*cell))  # which has stayed under the pointer
    tab.check(maze)

    tab.keys("-", "-", "ArrowLeft", "ArrowUp")
    assert tab.place()["zoom"][0] < zoom
    tab.check(maze)
    tab.keys("+")


def set_ends(tab, maze, start):
    finish = maze.nearby(start, 60)
    tab.go_to(*start)
    tab.click(*start)
    tab.click(*finish)
    tab.check(maze, known.ends(start, finish))
    return maze.path(start, finish)


def solve(tab, maze, cells):
    tab.press("Solution")
    tab.shows(f"has {len(cells):,} cells")
    tab.check(maze, known.solution(cells))
    tab.press("Solution")
    tab.check(maze, known.ends(cells[0], cells[-1]))


def walk(tab, maze, cells):
    tab.press("Walk")
    tab.keys(*known.arrows(cells[:-1]))
    tab.check(maze, known.trail(cells[:-1], cells[-1]))
    x, y = cells[-2]
    for (dx, dy), key in known.ARROWS.items():
        if maze.grid[2 * (y - maze.top) + 1 + dy][2 * x + 1 + dx]:
            tab.keys(key)  # into a wall
    tab.keys(*known.arrows([cells[-2], cells[-3]]))
    tab.check(maze, known.trail(cells[:-2], cells[-1]))
    assert "reached" not in tab.page.inner_text("#line")
    tab.keys(*known.arrows(cells[-3:]))
    tab.shows(f"You reached the finish in {len(cells) + 1} steps and ")
    tab.shows(re.compile(f"The shortest way is {len(cells) - 1} steps|Wrong turns took 2 steps"))
    tab.press("Explore")


def explore(tab, maze):
    move_and_zoom(tab, maze, SEAM)
    cells = set_ends(tab, maze, SEAM)
    solve(tab, maze, cells)
    walk(tab, maze, cells)

    tab.press("Farthest two")
    far = list(oracle.search(maze.grid, (0, 0)))[-1]
    longest = len(maze.path(far, list(oracle.search(maze.grid, far))[-1]))
    tab.press("Solution")
    tab.shows(f"has {longest:,} cells")
    place = tab.place()
    cells = maze.path(*(tuple(map(int, place[end])) for end in ("start", "finish")))
    assert len(cells) == longest
    tab.go_to(*cells[longest // 2])
    tab.check(maze, known.solution(cells))


def test_a_file(eller, serve, visit, maze):
    eller("generate {}x{} --seed {} -o maze.eller".format(*SIZE, SEED))
    server = serve("maze.eller")
    tab = visit(server.address)
    assert tab.place().keys() == {"at", "zoom"}  # no ends at first
    tab.check(maze)
    explore(tab, maze)
    assert all(request.startswith((server.address, "data:")) for request in tab.requests)
    assert server.stop()[0] == 0


def test_the_one_file_page(eller, visit, maze):
    eller("generate {}x{} --seed {} -o maze.html".format(*SIZE, SEED))
    address = Path("maze.html").resolve().as_uri()
    tab = visit(address, viewport={"width": 900, "height": 700}, offline=True)
    tab.check(maze)
    explore(tab, maze)
    assert tab.requests in ([address], [])  # Firefox does not count a file as a request


def test_a_far_window(serve, visit):
    row = 2**39 + 2**32 + 256
    maze = known.far_down(300, 2**40, SEED, row - 80, 160, **oracle.PLAIN)  # too vast to wind
    tab = visit(serve(f"300x{2**40}", "--seed", SEED).address)
    move_and_zoom(tab, maze, (256, row))
    walk(tab, maze, set_ends(tab, maze, (256, row)))
    tab.keys("0")
    assert tab.button("Solution").is_disabled() and tab.button("Colour by distance").is_disabled()
    tab.shows(re.compile(r"\d+ cells across, [\d,]+ down"))
    tab.press("Show the walls")
    assert tab.place()["zoom"] == (16,)


def test_the_last_corner_of_the_largest_maze(serve, visit):
    """The oracle cannot make rows this wide. test_windows.py holds the library to it."""
    width, height, side = 4_000_000, 2**40, 100
    left, top = width - side, height - side
    grid = to_array(generate(width, height, SEED), (left, top, side, side))
    maze = known.Known(grid, height, top, left)
    tab = visit(serve(f"{width}x{height}", "--seed", SEED).address)
    tab.keys("End")
    assert tab.place()["at"] == (width - 1, height - 1)
    tab.check(maze)


def test_a_live_board(eller, serve, visit, board, maze):
    size = "{}x{}".format(*SIZE)
    server = serve(size, "--seed", SEED, "--port", board.url, "-o", "live.eller")
    tab = visit(server.address)
    for rows in (120, 240):
        board.allow(rows * SIZE[0] // 4)
        tab.shows(re.compile(rf", {rows // 120}\d\d rows so far"))
        tab.shows("The board has stopped sending")
        arrived = int(re.search(r"(\d+) rows so far", tab.page.inner_text("#about"))[1])
        tab.press("Follow")  # it stays where following took it
        pitch, wall, _, top = tab.geometry()
        below_the_newest = tab.codes(tab.pixels())[arrived * pitch + wall - top :, 100:]
        assert below_the_newest.size and (below_the_newest == BLANK).all()
        tab.check(known.Known(maze.grid[: 2 * arrived + 1]))
        tab.press("Follow")
    board.allow(10**9)
    tab.page.get_by_role("button", name="Follow").wait_for(state="hidden")
    explore(tab, maze)
    assert server.stop()[0] == 0
    eller(f"generate {size} --seed {SEED} -o made.eller")
    assert Path("live.eller").read_bytes() == Path("made.eller").read_bytes()
