"""What a release did, it does for good. record.py made the fixtures with the release's own code."""

import ast
import json
import os
import re
import shutil
from pathlib import Path

import pytest

from eller import __version__
from eller.core.recipe import Recipe
from eller_host import EllerError, generate, open_maze, resume, save, solve, verify
from eller_host.link.frames import Decoder
from eller_host.link.simulated import SimPort
from eller_host.provision import boardfile
from rig import oracle
from rig.mazes import packed

from .observing import answer, documented, observe
from .screen import SCREEN_BOARD, load_mode, load_settings, pretend_to_be_a_board

FIRST, SECOND = RELEASES = [Path(__file__).with_name(name) for name in ("v1.0.0", "98a4736")]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)

VERSION = __version__.encode()
MARKED = re.compile(r"(--solution|--ends|--overview).* -o out\.(png|pbm|svg)$")
# A word has since become a seed, so the release's bad seed is tried with a digit before it.
REWORDED = {
    b"seed=x": b"seed=1x",
    b"'x' will not do for seed": b"seed must be a whole number, not '1x'",
}


def upgraded(line):
    """Take the changelog's step for a seed that was kept."""
    if not re.match(r"(generate|stream|send maze|maze) ", line):
        return line
    if re.search("winding|join|drop", line):
        return line
    word = "--no-winding" if line.startswith(("generate", "stream")) else "no-winding"
    return re.sub(r"$(?<!\r)|(?=\r)", " " + word, line, count=1)


@pytest.fixture
def old_captions(monkeypatch):
    """A maze is now named by other words, and all the rest of a picture must be as it was."""

    def words(recipe, *size):
        named = [f"seed={recipe.seed}", f"join={recipe.join:.3f}", f"drop={recipe.drop:.3f}"]
        if "book" in os.environ["PYTEST_CURRENT_TEST"]:
            return [named[0], "winding"]
        return named[:1] if recipe.numbers()[1:] == (150, 100) else named

    monkeypatch.setattr(Recipe, "words", words)


def recorded(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


@pytest.fixture
def files(tmp_path):
    return shutil.copytree(FIRST / "files", tmp_path / "files")


@pytest.mark.parametrize("line", recorded(FIRST, "commands"))
def test_a_command_of_the_first_release_says_and_writes_the_same(line, old_captions):
    known = recorded(FIRST, "commands")[line]
    seen = observe(upgraded(line), FIRST)
    if MARKED.search(line):  # The marks have gained shapes, and SVG's strokes an order.
        seen["written"], known["written"] = list(seen["written"]), list(known["written"])
    # A report of a seed has since gained the join and drop, where they are not the usual ones.
    seen["stderr"] = [re.sub(r", join [\d.]+, drop [\d.]+", "", text) for text in seen["stderr"]]
    # Reading another program's maze has gained a line on what was assumed.
    seen["stderr"] = [text for text in seen["stderr"] if not text.startswith("marked.txt: read as")]
    # Converting it has gained a note that its ends are dropped.
    seen["stderr"] = [text for text in seen["stderr"] if "keeps no ends" not in text]
    # `info` has gained loops, regions and difficulty, after all that it said before.
    if line.startswith("info"):
        new_line = r"(loops|regions|difficulty) +[\d,]+"
        new_keys = r', "loops": \d+, "regions": \w+, "difficulty": \w+}$'
        said = [text for text in seen["stdout"] if not re.fullmatch(new_line, text)]
        seen["stdout"] = [re.sub(new_keys, "}", text) for text in said]
    assert seen == known


@pytest.mark.parametrize("line", recorded(SECOND, "commands"))
def test_a_command_of_the_second_release_says_and_writes_the_same(line, old_captions):
    seen = observe(upgraded(line), SECOND)
    # An option that a format ignores has since gained a note.
    seen["stderr"] = [text for text in seen["stderr"] if " no effect on " not in text]
    if "--sets" in line:  # It has gained SVG, two marks, and two last lines that explain them.
        seen["stderr"] = [
            text.replace("text or as an .svg", "plain text") for text in seen["stderr"]
        ]
        steps = seen["stdout"][:-2]
        seen["stdout"] = [re.sub(r"x(?=[ \d]\d)", "|", text).replace("v+", " +") for text in steps]
    # On a busy PC, a command may last long enough to show its progress.
    seen["stderr"] = [text for text in seen["stderr"] if not re.match(r"\w+: \d+%, ", text)]
    known = recorded(SECOND, "commands")[line]
    if "--outline" in line and "--ends" in line:  # A cutter's file has lost the marks of its ends.
        seen["written"], known["written"] = list(seen["written"]), list(known["written"])
    if line.endswith(".jpg"):  # its refusal lists the formats, and there may be more of them
        now, then = (set(re.findall(r"[\w.]+", *one.pop("stderr"))) for one in (seen, known))
        assert then <= now
    assert seen == known


def joined(answered):
    """Each byte of the maze in these frames, with its kind of frame, its tag and its position."""
    return [
        (frame.kind, frame.tag, position, byte)
        for frame in Decoder().feed(answered)
        for position, byte in enumerate(frame.payload, frame.position)
    ]


@each_release
def test_the_board_gives_the_same_answers(release, old_captions):
    port = SimPort()
    answer(port, b"")
    for turn in recorded(release, "exchange"):
        typed = turn["host"].encode().replace(b"seed=x", REWORDED[b"seed=x"])
        seen = answer(port, upgraded(typed.decode()).encode()).replace(b" no-winding", b"")
        known = bytes.fromhex(turn["board"])
        known = known if turn["host"].startswith("$") else known.replace(b"1.0.0", VERSION)
        if turn["host"].startswith("$hello") and seen != known:
            # The greeting has gained keys at its end, which the release's host passes over.
            (now,), (then,) = Decoder().feed(seen), Decoder().feed(known)
            greeting = then.payload.replace(b"1.0.0", VERSION) + b" "
            assert now[:-1] == then[:-1] and (now.payload + b" ").startswith(greeting)
        elif turn["host"].startswith("$send") and seen != known:
            # Frames take no notice of rows, so they may cut the same bytes at other places.
            assert joined(seen) == joined(known) != [], turn["host"]
        else:
            for then, now in REWORDED.items():
                known = known.replace(then, now)
            assert seen == known, turn["host"]


@pytest.mark.parametrize("function", recorded(SECOND, "arguments"))
def test_a_documented_function_takes_the_same_arguments(function):
    """It may gain more, if they have defaults and move no argument from its place."""
    then = recorded(SECOND, "arguments")[function].replace("winding=False", "winding=None").split()
    now = documented(function).split()
    by_position = [argument for argument in then[: [*then, "*"].index("*")] if argument != "**"]
    assert now[: len(by_position)] == by_position and set(then) <= set(now)
    assert all("=" in argument or argument in ("*", "**") for argument in set(now) - set(then))


@pytest.mark.parametrize("name", recorded(SECOND, "boards"))
def test_a_released_board_file_loads_with_the_same_settings(name):
    known = ast.literal_eval(recorded(SECOND, "boards")[name])
    assert boardfile.load(str(SECOND / "boards" / f"{name}.py")).settings == known
    assert name in boardfile.stock_boards()


def test_a_boards_settings_and_records_are_read_whole(tmp_path):
    flash, known = shutil.copytree(SECOND / "flash", tmp_path / "flash"), recorded(SECOND, "flash")
    with pretend_to_be_a_board(flash):
        settings = load_settings(SCREEN_BOARD)
        assert {name: settings[name] for name in known["settings"]} == known["settings"]
        assert known["play"] in load_mode("play", SCREEN_BOARD).title()
        assert known["level 2"] in load_mode("play", SCREEN_BOARD, {"level": 2}).title()
        # A depth now counts from the start, so the same row is still the one to beat.
        descent = load_mode("descent", SCREEN_BOARD)
        assert f"best {int(known['descent'].split()[1]) - descent.y}" in descent.title()
        records = json.loads((SECOND / "flash" / "eller_records.json").read_text("utf-8"))
        assert load_mode("play", SCREEN_BOARD).records.values == records


def test_a_winding_file_holds_the_oracles_maze():
    with open_maze(SECOND / "files" / "winding.eller") as maze:
        seed, join, drop = maze.recipe.numbers()
        assert packed(maze) == b"".join(oracle.rows(24, 15, seed, join=join, drop=drop))
        assert maze.recipe == generate(24, 15, 7, winding=True).recipe


@pytest.mark.parametrize(
    ("name", "recipe"), [("complete", (300, 130, 7)), ("text-born", (7, 5, 3))]
)
def test_a_whole_file_holds_the_oracles_maze(files, name, recipe):
    with open_maze(files / f"{name}.eller") as maze:
        verify(maze)
        assert packed(maze) == b"".join(oracle.rows(*recipe, **oracle.PLAIN))


@pytest.mark.parametrize("name", ["unfinished", "damaged"])
def test_a_broken_file_becomes_the_whole_one(files, name):
    resume(files / f"{name}.eller", repair=name == "damaged")
    assert (files / f"{name}.eller").read_bytes() == (files / "complete.eller").read_bytes()


def test_an_endless_file_closes(files):
    resume(files / "endless.eller", finish=True)
    with open_maze(files / "endless.eller") as maze:
        assert packed(maze) == b"".join(oracle.rows(300, 121, 8, join=179, drop=77))


def test_a_new_file_is_the_first_releases(files):
    save(generate(300, 130, 7, winding=False), files / "new.eller")
    assert (files / "new.eller").read_bytes() == (files / "complete.eller").read_bytes()


def test_a_braid_with_no_recipe_opens_and_says_why_it_cannot_be_continued(tmp_path):
    stored = Path(__file__).with_name("494dc14") / "files" / "braid.eller"
    with open_maze(stored) as maze:
        assert packed(maze) == packed(generate(24, 150, 7, winding=False, braid=0.5))
        assert solve(maze).length and maze.braid == 0.5
    (tmp_path / "cut.eller").write_bytes(stored.read_bytes()[:500])
    with pytest.raises(EllerError, match="kept none for a braid"):
        resume(tmp_path / "cut.eller")
