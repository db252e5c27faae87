"""Arrays and tables of tiles, sound and spoiled."""

import io
import pickle
import random
from contextlib import suppress

import numpy as np
import pytest

from eller_host import EllerError, open_maze, to_array, verify
from host.judging import assert_perfect
from rig import oracle
from rig.mazes import ROOT, packed

TILES = oracle.maze_grid(7, 5, 3)


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "maze").write_bytes(data.encode() if isinstance(data, str) else data)
        return open_maze(tmp_path / "maze")

    return read


def saved(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def table(separator=",", spell=str):
    return "".join(separator.join(map(spell, line)) + "\n" for line in TILES)


ARRAYS = {
    "semicolons": table(";"),
    "tabs": table("\t"),
    "spaces": table(" "),
    "comma and space": table(", "),
    "quoted": table(",", lambda tile: f'"{tile}"'),
    "savetxt": table(" ", lambda tile: f"{tile:.18e}"),
    "decimal commas": table(";", lambda tile: f"{tile},0"),
    "booleans": table(",", lambda tile: str(bool(tile))),
    "zero for walls": table(",", lambda tile: str(1 - tile)),
    "bom and hint": "\ufeffsep=;\n" + table(";"),
    "utf-16": table("\t").encode("utf-16"),
    "header": "My maze\n" + ",".join(f"c{x}" for x in range(15)) + "\n" + table(),
    "semicolon after a list": f"{TILES};",
    "size first": "11 15\n" + table(" "),
    "trailing commas": table().replace("\n", ",,\n") + ",,,\n",
    "pandas": "".join(
        ",".join(map(str, [y, *line])) + "\n" for y, line in [("", range(15)), *enumerate(TILES)]
    ),
    "python": str(TILES).replace("], ", "],\n "),
    "json": str(TILES),
    "npy of bools": saved(np.array(TILES, bool)),
    "npy by columns": saved(np.asfortranarray(TILES, ">f4")),
    "npy of greys": saved(255 - 255 * np.array(TILES)),
}


@pytest.mark.parametrize("form", ARRAYS)
def test_an_array(read, form):
    with read(ARRAYS[form]) as maze:
        assert to_array(maze).tolist() == TILES


REFUSED = {
    "too large: 99,999": saved(np.ones((1, 1))).replace(b"(1, 1), }        ", b"(99999, 99999), }"),
    "cut short": saved(np.array(TILES))[:-9],
    "pickled": saved(np.array([{}, 1], object)),
    "a pickle": pickle.dumps(TILES),
    "shape": saved(np.ones((3, 3, 3))),
    "holds 0.5": saved(np.array(TILES) / 2),
    "ZIP": b"PK\x03\x04",
    "neither text": random.Random(1).randbytes(3000),
    "line 2: it has 14": table().replace("0,", "", 1),
    "line 2: 'x'": table().replace("0", "x", 1),
    "header says 9": "type octile\nheight 9\nwidth 3\nmap\n@@@\n@.@\n@@@\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_is_refused_for_what_it_is(read, cause):
    with pytest.raises(EllerError, match=cause):
        read(REFUSED[cause])


@pytest.mark.parametrize("kind", ["npy", "csv"])
def test_corrupt_bytes_are_refused_or_judged_truly(read, kind):
    sound = {"npy": saved(np.array(TILES, np.int8)), "csv": table().encode()}[kind]
    with read(sound) as maze:
        assert packed(maze) == b"".join(oracle.rows(7, 5, 3))
    for seed in range(60):
        dice, data = random.Random(seed), bytearray(sound)
        at = dice.randrange(len(data))
        data[at : at + dice.choice((1, 1, 4, 999))] = dice.randbytes(dice.choice((0, 1, 1, 4)))
        with suppress(EllerError), read(bytes(data)) as maze:
            verify(maze)
            assert_perfect(maze)


@pytest.mark.parametrize("name", ["grid.csv", "grid.npy", "picture.png", "other-wall-letter.map"])
def test_a_file_of_one_maze_has_no_second(name):
    with pytest.raises(EllerError, match="no maze number 2: it holds 1"):
        open_maze(ROOT / "tests/host/cases" / name, nth=2)
