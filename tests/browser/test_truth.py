"""The viewer says what is so: of a broken file, of a wait, and of what cannot be done."""

import re
from pathlib import Path

import numpy as np
import pytest

from browser import known
from browser.driver import LOST, OPEN, PHONE, Served
from eller_host import generate, save

pytestmark = pytest.mark.slow

VAST, FAR_DOWN = "4000000x1000000000000", (2_000_000, 500_000_000_000)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    path = tmp_path_factory.mktemp("stored") / "m.eller"
    save(generate(1500, 1500, 3), path)
    return path.read_bytes()


@pytest.fixture(scope="module")
def vast():
    with Served(VAST, "--seed", 7) as server:
        yield server.address


def overwritten(data, at):
    return data[:at] + bytes(64) + data[at + 64 :]


def verdict(eller):
    return eller("verify m.eller", 1).err.strip().removeprefix("eller: ")


def lost_rows(tab, canvas):
    """The first line of pixels that is marked as lost, and the one after the last."""
    lines = np.flatnonzero((tab.codes(tab.pixels(canvas)) == LOST).sum(1) > 20)
    return lines.min(), lines.max() + 1


def test_damage_is_told_at_once_and_marked_far_out(eller, serve, visit, stored):
    Path("m.eller").write_bytes(overwritten(stored, len(stored) // 2))
    server = serve("m.eller")
    server.says(verdict(eller))  # with no page open
    tab = visit(server.address)
    tab.shows("is damaged")
    assert tab.notices() == [verdict(eller)]
    assert lost_rows(tab, "#minimap") == pytest.approx((80, 81), abs=2)  # of 160 pixels
    tab.page.goto(server.address + "#at=749.5,749.5&zoom=0.4")
    tab.place()
    middle = tab.pixels().shape[0] // 2
    assert lost_rows(tab, "#maze") == pytest.approx((middle, middle + 4), abs=1)  # rows 750 to 759


def test_each_fault_has_the_words_of_verify_and_its_advice_works(eller, serve, visit, stored):
    """One viewer sees them all, as the file is opened again whenever the page is."""
    middle = len(stored) // 2
    Path("m.eller").write_bytes(overwritten(stored, middle // 2)[: 3 * middle // 2])
    server = serve("m.eller")
    tab = visit(server.address)
    tab.shows("370 rows are good")
    assert tab.notices() == [verdict(eller)]

    for broken, words in (
        (stored[:middle] + stored[middle + 10 :], "750 rows are good"),
        (stored[:middle], "unfinished: 750 of 1,500 rows"),
    ):
        Path("m.eller").write_bytes(broken)
        tab.page.reload()
        tab.shows(words)
        assert tab.notices() == [verdict(eller)]
        server.says(verdict(eller))
    tab.press("Walk")
    tab.shows("The row with the finish is missing")
    tab.press("Explore")

    eller(re.search(r"with: eller (.*)  \(add --local", tab.notices()[0])[1] + " --local")
    tab.shows("m.eller has changed")
    tab.press("Reload")
    tab.page.wait_for_function("() => !document.body.innerText.includes('m.eller has changed')")
    tab.press("Solution")
    tab.shows(f"has {int(eller('solve m.eller').out.split()[-1]):,} cells")
    tab.page.locator("#task").wait_for(state="hidden")
    assert tab.notices() == []


def test_the_solution_and_the_theme_outlast_a_reload(serve, visit):
    tab = visit(serve("30x20", "--seed", 3).address)
    tab.press("Solution")
    tab.press("Light or dark")
    tab.shows("The solution from")
    tab.place()
    before = tab.pixels()
    assert before[tab.codes(before) == OPEN].mean() < 128
    tab.page.reload()
    tab.shows("The solution from")
    tab.place()
    assert (tab.pixels() == before).all()


def test_a_hidden_solution_stays_hidden(eller, visit):
    eller("generate 8x5 --seed 3 --start 1,1 --solution -o maze.html")
    tab = visit(Path("maze.html").resolve().as_uri())
    tab.press("Solution")
    tab.place()
    tab.page.reload()
    tab.check(known.made(8, 5, 3), known.ends((1, 1), (7, 4)))


def test_far_down_a_button_says_why_not_and_a_walk_starts_there(visit, vast):
    tab = visit(vast, **PHONE)
    home = tab.place()
    tab.go_to(*FAR_DOWN)
    there = tab.place()
    tab.tap("Solution")
    assert tab.notices() == ["This maze is too big to colour by distance or to solve."]
    tab.tap("Walk")
    tab.shows("0 steps")
    assert tab.place() == there | {"walk": FAR_DOWN}
    tab.keys(*"wasd")
    tab.place()
    steps = tab.page.inner_text("#steps")
    assert steps != "0 steps"
    tab.page.reload()
    tab.shows(steps)

    tab.tap("Explore")
    tab.page.locator("#minimap").click(position={"x": 5, "y": 5})
    assert tab.place()["at"][1] < FAR_DOWN[1] / 2
    for back_to in (there, there, there, home):
        tab.page.evaluate("history.back()")
        assert tab.place()["at"] == back_to["at"]


def test_a_killed_server_leaves_one_true_notice_that_can_be_closed(serve, visit):
    server = serve("40xinf", "--seed", 7, "--port", "sim", "-o", "m.eller")
    tab = visit(server.address)
    tab.shows(re.compile(r"\d{3} rows so far"))
    tab.keys("0")
    tab.shows("too far out")
    server.process.kill()
    tab.shows("The viewer has stopped")
    assert len(tab.notices()) == 1
    assert not re.search("so far|arriving|Follow", tab.page.inner_text("body"))
    tab.press("Close")
    assert tab.notices() == []


def test_the_first_run_says_that_it_is_preparing(serve, visit, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "empty"))
    tab = visit(serve(VAST, "--seed", 7).address)
    tab.shows("Preparing the walls")
    assert tab.notices() == []  # once they have come
    assert (tab.codes(tab.pixels()) == OPEN).mean() > 0.5


def test_a_place_may_be_typed_as_the_grid_prints_it(visit, vast):
    tab = visit(vast + "#at=5,5&zoom=1")
    box = tab.page.get_by_label("Go to X,Y")
    for typed, cell in (
        ("2,000,000 500,000,000,000", FAR_DOWN),
        ("1,000, 2,000", (1000, 2000)),
        ("2,000,000,500,000,000,000", FAR_DOWN),
        ("x 1,500,000 y 7", (1_500_000, 7)),
        ("y 200,000,000,000", (1_500_000, 200_000_000_000)),
        ("12,345", (12, 345)),
    ):
        box.fill(typed)
        tab.keys("Enter")
        assert tab.place()["at"] == cell
    for typed, why in (("1,200,300", "1,200300 or 1200,300"), ("1,20,30", "Type a cell as X,Y")):
        box.fill(typed)
        tab.keys("Enter")
        tab.shows(why)
    assert tab.place()["at"] == (12, 345)


def test_a_walk_outlasts_the_stream_its_files_name_and_the_viewer(serve, visit, board):
    board.allow(5000)
    server = serve("40xinf", "--seed", 7, "--port", board.url, "-o", "m.eller")
    tab = visit(server.address + "#at=5,5&zoom=16&walk=5,5")
    tab.shows(re.compile(r"\d{3} rows so far"))
    tab.keys(*"wasd")
    tab.press("Explore")
    tab.button("Solution").click(force=True)
    tab.shows("some are yet to come")
    Path("m.eller").rename("kept.eller")
    rows = tab.page.inner_text("#about")
    board.allow(10**9)
    tab.page.wait_for_function("rows => !document.body.innerText.includes(rows)", arg=rows)
    assert "so far" in tab.page.inner_text("#about")
    server.interrupt()
    tab.button("Follow").wait_for(state="hidden")
    assert tab.notices() == []
    tab.press("Walk")
    tab.shows(re.compile("^[1-4] steps?$"))
    steps = tab.page.inner_text("#steps")
    tab.page.reload()
    tab.shows(steps)
    assert server.stop()[0] == 0
    tab.page.goto(serve("kept.eller").address + "#at=5,5&zoom=16&walk=5,5")
    tab.shows(steps)
