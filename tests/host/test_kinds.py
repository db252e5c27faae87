"""A file of each kind that is easy to misread. A separate search gave the answers."""

import json
import shutil
from pathlib import Path

import pytest

KINDS = Path(__file__).with_name("cases") / "kinds"
ROWS = json.loads((KINDS / "answers.json").read_text("utf-8"))

# What a refusal must say, in each row that allows one.
CAUSES = {"lines.svg": "SVG", "page.pdf": "PDF", "round.png": "grid"}
SEVERAL = {"two-with-prompt.txt": 2}


def assert_answer(eller, row, arguments):
    found = json.loads(eller(f"solve {arguments} --json").out)
    assert found["length"] == row["length"]
    if "start" in row:
        ends, known = [found["start"], found["finish"]], [row["start"], row["finish"]]
        assert ends == known or ("either order" in row["kind"] and ends == known[::-1])
    return eller(f"solve {arguments}")


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["file"])
def test_a_file_gives_its_answer_or_the_refusal_that_is_allowed(eller, row):
    name = row["file"]
    shutil.copy(KINDS / name, name)
    if name in CAUSES:
        assert row["expect"].startswith("refused")
        assert CAUSES[name] in eller(f"solve {name}", 2).err.replace(name, "")
        return
    choices = [""]
    if name in SEVERAL:
        assert f"holds {SEVERAL[name]} mazes" in eller(f"solve {name}", 2).err
        choices = [f"--nth {nth + 1}" for nth in range(SEVERAL[name])]
    for choice in choices:
        done = assert_answer(eller, row, f"{name} {row.get('args', '')} {choice}")
        size = "a tile map of {}x{}," if row.get("unit") == "tiles" else "; {}x{} cells"
        assert "size" not in row or size.format(*row["size"]) in done.err
