"""The warning about colours that cannot be told from the background."""

import pytest

from eller_host import Reporter, generate, render
from eller_host.formats import FORMATS

INVISIBLE_WALLS = "the wall colour #000000 is hard to see on the background #000000"


@pytest.mark.parametrize("output", [*FORMATS, ".png --overview"])
def test_every_format_warns_of_black_on_black_or_ignores_the_colour(eller, output):
    notes = eller(f"generate 5x3 --seed 1 --color background=black -o m{output}").err
    has_colors = output.split()[0] in (".png", ".svg", ".pdf", ".html")
    assert notes.startswith(INVISIBLE_WALLS if has_colors else "--color has no effect")


@pytest.mark.parametrize(
    ("colors", "marks", "parts"),
    [
        ({"wall": "#eee"}, {}, ["wall"]),
        ({"background": "navy"}, {}, ["wall"]),
        ({"background": "black", "wall": "white"}, {"solution": True}, []),
        ({"background": "none", "wall": "white"}, {}, []),
        ({"background": "gray"}, {"solution": True}, []),
        ({"path": "white", "finish": "snow"}, {}, []),
        ({"path": "white", "finish": "snow"}, {"start": (0, 0)}, ["finish"]),
        ({"path": "white", "finish": "snow"}, {"solution": True}, ["path", "finish"]),
    ],
)
def test_only_what_is_drawn_and_hidden_is_named(tmp_path, colors, marks, parts):
    notes, reporter = [], Reporter()
    reporter.note = notes.append
    render(generate(5, 3, 1), tmp_path / "maze.svg", colors=colors, reporter=reporter, **marks)
    assert [note.split()[1] for note in notes] == parts
