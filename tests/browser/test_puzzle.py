"""The page that is sent to somebody, who has read nothing."""

import io
import re
from base64 import b64decode
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from browser import known
from browser.driver import FINISH, FIREFOX, OPEN, PATH, PHONE, TRAIL
from eller_host import generate, render, to_array
from rig import oracle

pytestmark = pytest.mark.slow

START, GOAL = (0, 0), (14, 14)
WINDING = generate(15, 15, 5)
CLOSED = known.Known(to_array(WINDING).tolist())
MAZE = known.Known(to_array(WINDING).tolist())
MAZE.open_gates()
WAY = CLOSED.path(START, GOAL)
SIDEWAYS = {"width": 667, "height": 331}
WASD = {"ArrowUp": "w", "ArrowLeft": "a", "ArrowDown": "s", "ArrowRight": "d"}
RING = """\
#########
#       #
# ##### #
#       #
#########
"""


@pytest.fixture(scope="module")
def puzzle(tmp_path_factory):
    path = tmp_path_factory.mktemp("sent") / "maze.html"
    render(WINDING, path, ends=True)
    return path.as_uri()


@pytest.fixture
def make(eller):
    def address(flags, command="generate 15x15 --seed 5"):
        eller(f"{command} {flags} -o maze.html --force")
        return Path("maze.html").resolve().as_uri()

    return address


def one_finger(points):
    return [[point] for point in points]


def test_it_opens_ready_to_play_and_a_swipe_walks(visit, puzzle):
    tab = visit(puzzle, **PHONE)
    tab.shows("Drag the blue dot to the ✕")
    place = tab.place()
    assert tab.button("Solution").is_hidden()
    (x, y), (dx, dy) = tab.point(7, 7), WAY[1]
    tab.touch(*one_finger((x + dx * far, y + dy * far) for far in (0, 40, 80)))
    assert tab.place() == place
    steps = int(tab.page.inner_text("#steps").split()[0])
    assert steps > 0
    tab.check(MAZE, known.trail(WAY[: steps + 1], GOAL))

    # The tools are one press away, and a second press there only comes back.
    box = tab.button("Explore").bounding_box()
    for shown in ("Solution", "Start over"):
        tab.touch([(box["x"] + 30, box["y"] + box["height"] - 4)])
        tab.button(shown).wait_for()
    assert tab.place() == place


def test_a_button_takes_the_first_tap_after_a_quick_swipe(visit, puzzle):
    tab = visit(puzzle, **PHONE)
    x, y = tab.point(1, 7)
    tab.touch(*one_finger((x + far, y) for far in range(0, 300, 50)))
    tab.tap("Explore")
    tab.shows("Walk goes back to the puzzle")


def test_a_tap_leaves_the_puzzle_as_it_was_sent(visit, puzzle):
    tab = visit(puzzle, **PHONE)
    for _ in ("walking", "exploring"):
        for point in tab.points([(6, 6), START, GOAL]):
            tab.touch([point])
        tab.check(MAZE, known.trail([START], GOAL))
        assert "reached" not in tab.page.inner_text("#line")
        if tab.button("Explore").is_visible():
            tab.tap("Explore")
            tab.shows("Walk goes back to the puzzle")


def test_a_finger_draws_the_way_and_the_finish_says_how_it_went(visit, puzzle):
    tab = visit(puzzle, **PHONE)
    wobbly = [(x + at % 3 * 4 - 4, y + at % 2 * 8 - 4) for at, (x, y) in enumerate(tab.points(WAY))]
    tab.touch(*one_finger(wobbly[:12]))
    tab.check(MAZE, known.trail(WAY[:12], GOAL))
    tab.touch(*one_finger([wobbly[11], wobbly[10], wobbly[9]]))  # back, which rubs the line out
    tab.check(MAZE, known.trail(WAY[:10], GOAL))
    tab.touch(*one_finger(wobbly[9:]))
    tab.shows(re.compile(rf"in {len(WAY) + 3} steps and \d+ seconds?! .* is {len(WAY) - 1} steps"))
    assert tab.notices() == []
    tab.check(MAZE, known.trail(WAY, GOAL))
    tab.check_buttons()
    tab.tap("Play again")
    tab.shows(re.compile("^0 steps"))
    tab.check(MAZE, known.trail([START], GOAL))


def test_the_mouse_draws_quickly_but_not_through_a_wall(visit, puzzle):
    tab = visit(puzzle)
    at, beyond = next(
        (at, (x + 1, y))
        for at, (x, y) in enumerate(WAY)
        if at > 5 and MAZE.grid[2 * y + 1][2 * x + 2]
    )
    tab.drag(*tab.points([*WAY[: at + 1], beyond]))
    tab.check(MAZE, known.trail(WAY[: at + 1], GOAL))
    tab.drag(*tab.points([*WAY[at::2], GOAL]))
    tab.shows("That is the shortest way")


def test_the_walk_is_kept_until_it_is_started_over(visit, puzzle):
    tab, half = visit(puzzle), WAY[: len(WAY) // 2]
    tab.keys(*(WASD[arrow] for arrow in known.arrows(half)))
    tab.press("Explore")
    tab.press("Walk")
    tab.keys("Escape", "Space", "Enter", "f", "g", "Home")
    tab.check(MAZE, known.trail(half, GOAL))
    tab.page.reload()
    tab.check(MAZE, known.trail(half, GOAL))

    # It outlasts other ends too, and opening the file afresh.
    tab.press("Explore")
    tab.press("Farthest two")
    tab.shows("Suggested ends resets the puzzle")
    tab.page.goto("about:blank")
    tab.page.goto(puzzle)
    tab.shows(f"{len(half) - 1} steps")
    tab.press("Start over")
    tab.keys(*known.arrows(WAY[:3]), "Space", "Enter")
    tab.place()
    tab.page.reload()
    tab.check(MAZE, known.trail(WAY[:3], GOAL))


def test_another_maze_of_the_same_size_has_its_own_walk(visit, make):
    Path("one.txt").write_text(RING)
    Path("other.txt").write_text(RING.replace("#       #", "#   #   #", 1))
    tab = visit(make("--start 0,0 --finish 0,1 --imperfect", "render one.txt"))
    tab.keys(*"dddsaaa")  # the long way round the ring
    tab.shows(re.compile("in 7 steps.* The shortest way is 1 step"))
    tab.page.goto("about:blank")
    tab.page.goto(make("--start 0,0 --finish 0,1 --imperfect", "render other.txt"))
    tab.shows("0 steps")


@pytest.mark.parametrize("flags", ["--start 7,7 --finish 0,14", "--farthest"])
def test_the_suggested_ends_are_the_makers(visit, make, flags):
    ends = [(7, 7), (0, 14)]
    tab = visit(make(flags))
    if flags == "--farthest":
        ends = [tuple(map(int, tab.place()[end])) for end in ("start", "finish")]
        far = list(oracle.search(CLOSED.grid, START))[-1]
        longest = CLOSED.path(far, list(oracle.search(CLOSED.grid, far))[-1])
        assert len(CLOSED.path(*ends)) == len(longest)
    for name in ("Explore", "Clear", "Suggested ends"):
        tab.press(name)
    tab.check(CLOSED, known.ends(*ends))


@pytest.mark.parametrize("size", ["15x15", "12x60"])
def test_turning_the_phone_keeps_the_player_and_the_finish_in_view(visit, make, size):
    tab = visit(make("--ends", f"generate {size} --seed 5"), **PHONE)
    for screen in (SIDEWAYS, PHONE["viewport"], {"width": 320, "height": 568}, SIDEWAYS):
        tab.page.set_viewport_size(screen)
        tab.check_buttons()
        assert {TRAIL, FINISH} <= set(np.unique(tab.codes(tab.pixels())))
    shown = tab.place()
    tab.page.goto("about:blank")
    tab.page.goto(f"{Path('maze.html').resolve().as_uri()}#at=1,1&zoom=48&walk=0,0&fit=1")
    assert tab.place() == shown  # an address from another screen shows all of it too


def test_turning_the_phone_in_a_large_maze(visit, make):
    address = make("--start 100,100 --finish 100,116", "generate 200x200 --seed 5")
    tab = visit(address + "#at=100,108&zoom=24&walk=100,100", **PHONE)
    tab.page.set_viewport_size(SIDEWAYS)
    tab.place()
    assert {TRAIL, FINISH} <= set(np.unique(tab.codes(tab.pixels())))


def test_a_crop_and_a_maze_with_no_ends_say_what_they_are(visit, make):
    tab = visit(make("--crop 2,2,9x9"), **PHONE)
    tab.shows("This is a piece of a larger maze")
    tab.touch([tab.point(3, 3)])
    tab.keys("w", "s")
    assert tab.place().keys() == {"at", "zoom"}
    assert tab.button("Walk").is_hidden() and tab.button("Solution").is_hidden()

    tab = visit(make(""), **PHONE)
    tab.shows("This maze has no ends yet. Pick two cells, or press Walk.")
    for point in tab.points([(3, 3), (3, 3)]):
        tab.touch([point])
    tab.tap("Walk")
    tab.shows("The start and the finish are the same cell")
    tab.tap("Clear")
    tab.tap("Walk")
    tab.shows("Drag the blue dot")
    tab.check(MAZE, known.trail([START], GOAL))


def test_a_puzzle_with_no_way_through_says_so(visit, make):
    Path("split.txt").write_text(RING.replace("#       #", "#   #   #"))
    tab = visit(make("--start 0,0 --finish 3,1 --imperfect", "render split.txt"))
    tab.shows("there is no path from 0,0 to 3,1")


def test_invisible_walls_come_with_a_warning(eller, visit):
    done = eller("generate 15x15 --seed 5 --color background=black -o maze.html")
    assert "the wall colour #000000 is hard to see on the background #000000" in done.err
    done = eller("generate 15x15 --seed 5 --color background=black --color wall=white -o lit.html")
    assert "hard to see" not in done.err
    visit(Path("lit.html").resolve().as_uri()).check(known.made(15, 15, 5))


def test_without_scripts_there_is_a_picture(browser, puzzle, tmp_path):
    preview = tmp_path / "preview.html"
    preview.write_text(f'<iframe sandbox width="360" height="600" src="{puzzle}"></iframe>')
    # Playwright cannot turn Firefox's scripts off, but a sandboxed frame does.
    with browser.new_context(java_script_enabled=bool(FIREFOX), **PHONE) as context:
        page = context.new_page()
        page.goto(preview.as_uri() if FIREFOX else puzzle)
        shown = page.frame_locator("iframe") if FIREFOX else page
        picture = shown.get_by_role("img", name="The maze", exact=True)
        assert picture.bounding_box()["width"] > 300
        assert shown.locator("button:visible").count() == 0
        png = b64decode(picture.get_attribute("src").partition(",")[2])
    pixels = np.array(Image.open(io.BytesIO(png)).convert("L"))
    middles = np.linspace(1, len(pixels) - 2, 31).round().astype(int)
    assert (
        (pixels[np.ix_(middles, middles)] == 0) == MAZE.tiles(np.arange(31), np.arange(31))
    ).all()


def test_a_released_address_opens_the_same_view(visit, puzzle):
    tab = visit(puzzle + "#at=3.25,9.5&zoom=40&start=2,2&finish=5,9")
    assert tab.place() == {"at": (3.25, 9.5), "zoom": (40,), "start": (2, 2), "finish": (5, 9)}
    tab.check(CLOSED, known.ends((2, 2), (5, 9)))


def test_starting_over_can_be_undone_and_an_older_tab_erases_nothing(visit, puzzle):
    tab = visit(puzzle)
    older = tab.page.context.new_page()
    # A phone freezes a tab that is out of sight, so that it hears of nothing.
    older.add_init_script("addEventListener('storage', (news) => news.stopImmediatePropagation())")
    older.goto(puzzle)
    older.get_by_text("0 steps", exact=True).wait_for()
    tab.keys(*known.arrows(WAY[:20]))
    tab.shows("19 steps")
    older.keyboard.press(known.arrows(WAY)[19])
    tab.shows("20 steps")
    tab.press("Start over")
    tab.check(MAZE, known.trail([START], GOAL))
    tab.page.reload()
    tab.press("Undo")
    tab.shows("20 steps")
    tab.check(MAZE, known.trail(WAY[:21], GOAL))


def test_back_and_a_refusal_leave_the_ends_alone(visit, make):
    Path("ring.txt").write_text(RING)
    tab = visit(make("--start 0,0 --finish 0,1 --imperfect", "render ring.txt"))
    tab.press("Explore")
    tab.press("Farthest two")
    tab.shows("Not possible")
    tab.click(2, 0)
    before = tab.place()
    assert before["finish"] == (0, 1)
    tab.go_to(3, 1)
    tab.keys("f")
    tab.press("Solution")
    tab.place()
    tab.page.go_back()
    assert tab.place() == before | {"finish": (3, 1), "solution": (1,)}


@pytest.mark.parametrize("color", ["finish=black", "background=royalblue"])
def test_chosen_colours_hide_nothing_on_a_dark_phone(visit, make, color):
    tab = visit(make(f"--ends --color {color}"), color_scheme="dark", **PHONE)
    tab.place()
    pixels = tab.pixels()
    codes, greys = tab.codes(pixels), np.array(Image.fromarray(pixels).convert("L"), int)
    for mark in (TRAIL, FINISH) if "finish" in color else (TRAIL,):
        assert abs(greys[codes == mark][0] - greys[codes == OPEN][0]) > 80


def test_a_walker_stays_in_sight_and_can_hide_the_solution(visit, make):
    address = make("--solution", "generate 60x60 --seed 5")
    tab = visit(address + "#at=35,20&zoom=16&walk=27,8", **PHONE)
    tab.check_buttons()
    assert PATH in tab.codes(tab.pixels("#minimap"))
    tab.tap("Solution")
    tab.keys("+", "+")
    assert tab.place()["zoom"] == (64,) and TRAIL in tab.codes(tab.pixels())
    tab.page.locator("#minimap").click(position={"x": 20, "y": 70})
    tab.place()
    codes = tab.codes(tab.pixels("#minimap"))
    assert PATH not in codes and codes[len(codes) * 8 // 60, len(codes) * 27 // 60] == TRAIL


def test_a_resting_thumb_leaves_a_finger_drawing(visit, puzzle):
    tab = visit(puzzle, **PHONE)
    place, thumb, points = tab.place(), tab.point(1, 14), tab.points(WAY[:13])
    tab.touch(*[[thumb]] * 20, *([thumb, point] for point in points[:7]))
    tab.touch(*[[points[6]]] * 20, *([point, thumb] for point in points[6:]))
    assert tab.place() == place
    tab.check(MAZE, known.trail(WAY[:13], GOAL))
    x, y = points[-1]
    tab.touch(*([(x, y), (x, y + gap)] for gap in (50, 75, 100)))  # A pinch there still zooms.
    assert tab.place()["zoom"][0] == pytest.approx(2 * place["zoom"][0], abs=0.5)
