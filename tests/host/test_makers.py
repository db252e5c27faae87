"""For makers' own projects: digits, wide corridors, word seeds, and the example receiver."""

import zlib
from pathlib import Path

import numpy as np
import pytest

from eller import Maze
from eller_host import EllerError, generate, open_maze
from eller_host.link.simulated import SimPort
from eller_host.provision import boardfile
from eller_host.provision.bundle import bundle
from rig import oracle
from rig.mazes import packed

OWN = 'PANEL = "framebuf"\nDISPLAY = "mine"\nSIZE = (128, 64)\nBITS = 1\n'


def digits(tiles):
    return "".join(
        "".join(
            f"{tiles[y - 1][x] + 2 * tiles[y][x + 1] + 4 * tiles[y + 1][x] + 8 * tiles[y][x - 1]:x}"
            for x in range(1, len(tiles[0]), 2)
        )
        + "\n"
        for y in range(1, len(tiles), 2)
    )


def typed(text):
    port = SimPort()
    port.write(text.encode())
    return b"".join(iter(lambda: port.read(1 << 22), b"")).decode()


@pytest.mark.parametrize("ends", ["", "ends"])
@pytest.mark.parametrize("size", [(1, 1), (1, 7), (4, 1), (13, 9), (2500, 3)])
def test_digits_are_the_walls_and_are_read_back(eller, capsys, size, ends):
    tiles, name = oracle.maze_grid(*size, 7), "{}x{}".format(*size)
    if ends:
        tiles[0][1] = tiles[-1][-2] = 0
    assert eller(f"generate {name} --seed 7 --style digits {ends and '--ends'}").out == digits(
        tiles
    )
    Maze(*size, 7).show("digits", bool(ends))
    assert capsys.readouterr().out == digits(tiles)
    log = typed(f"help\rinfo\rhelp\rmaze {name} seed=7 digits {ends}\r")
    assert digits(tiles) in log.replace("\r", "")
    Path("log.txt").write_text(log)
    with open_maze("log.txt") as maze:
        assert packed(maze) == packed(generate(*size, 7))


def test_a_stopped_line_of_digits_is_no_row():
    *_, last, prompt = typed("maze 9000x9 digits\r\x1b").split("\r\n")
    assert len(last) > 1000 and last.endswith("stopped") and prompt == "eller> "


def test_broken_digits_are_refused_and_one_of_several_is_picked(eller):
    rows = digits(oracle.maze_grid(6, 4, 7)).splitlines()
    flipped = f"{int(rows[2][3], 16) ^ 1:x}"
    for text, words in (
        ([*rows[:3], rows[3][:4]], "line 4: it has 4 digits"),
        ([*rows[:2], rows[2][:3] + flipped + rows[2][4:], rows[3]], "line 3: digit 4"),
        ([*rows, "maze 6x4 seed=7", *rows], "holds 2 mazes"),
    ):
        Path("m.txt").write_text("\n".join(text))
        assert words in eller("verify m.txt", 2).err
    assert "perfect: 6x4" in eller("verify m.txt --nth 2").out
    assert "it holds 2" in eller("verify m.txt --nth 3", 2).err
    Path("m.txt").write_text("\n".join(rows[:3]))
    assert "part of the maze missing" in eller("verify m.txt", 2).err
    Path("m.txt").write_text("beef\n" + eller("generate 5x3 --seed 1").out)
    assert "5x3" in eller("verify m.txt").out


@pytest.mark.parametrize("corridor", [2, 3])
def test_corridors_widen_passages_and_not_walls(eller, corridor):
    words = f"generate 7x4 --seed 7 --corridor {corridor}"
    walls = np.array(oracle.maze_grid(7, 4, 7))
    for axis in (0, 1):
        walls = walls.repeat(np.resize([1, corridor], walls.shape[axis]), axis)
    eller(f"{words} -o m.npy")
    assert np.array_equal(np.load("m.npy"), walls)
    lines = eller(f"{words} --style blocks").out.splitlines()
    assert [[int(tile == "#") for tile in line] for line in lines] == walls.tolist()
    eller(f"{words} --start 1,0 --finish 6,3 -o m.csv")
    codes, middle = np.loadtxt("m.csv", delimiter=","), 1 + corridor // 2
    assert np.array_equal(codes == 1, walls) and (codes > 1).sum() == 2
    assert codes[middle, corridor + 1 + middle] == 3
    assert "only the style blocks" in eller(words, 2).err
    assert "--corridor has no effect" in eller(f"{words} -o m.png").err


def test_a_word_is_a_seed_everywhere(eller):
    number = zlib.crc32(b"otter-2")
    by_word, by_number = (eller(f"generate 9x4 --seed {seed}") for seed in ("Otter-2", number))
    assert by_word.out == by_number.out and by_word.err == f"seed Otter-2 is {number}\n"
    assert f"{by_number.out}maze 9x4 seed={number}" in typed("maze 9x4 seed=OTTER-2\r").replace(
        "\r", ""
    )
    assert Maze(9, 4, "OTTER-2").seed == generate(9, 4, "otter-2").recipe.seed == number
    for word in ("12x", "-otter", "ot_ter", "\u212aelvin", "otté"):
        assert "seed must be a whole number" in eller(f"generate 9x4 --seed {word}", 2).err
    assert "seed must be a whole number, not '12x'" in typed("maze 9x4 seed=12x\r")


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ('AUTORUN = "help\\ninfo"', "AUTORUN must be one line"),
        ("AUTORUN = 5", "AUTORUN must be one line"),
        (OWN.replace("mine", "mine.py"), "DISPLAY must name your own module"),
        (OWN.replace("mine", "main"), "DISPLAY must name your own module"),
        (OWN.replace("BITS = 1", "BITS = 3"), "BITS must be one of"),
        (OWN.replace("128", "1280"), "from 8 to 1024"),
        (OWN + "I2C = {'sda': 4, 'scl': 5}", "leave I2C and SPI out"),
        (boardfile.load("sh1106").text + "SLOW = 180", "only for PANEL"),
    ],
)
def test_a_mistake_in_the_new_settings_is_named(text, mistake):
    with pytest.raises(EllerError, match=mistake):
        boardfile.parse("mine.py", text)


def test_the_owners_files_are_carried_along(eller):
    Path("drivers").mkdir()
    files = {
        "board.py": OWN,
        "mine.py": "import machine, glass\nfrom eller import Maze",
        "glass.py": "def late():\n    from drivers.bus import Bus",
        "drivers/bus.py": "import glass",
        "unused.py": "",
        "main.py": "import unused",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    carried = bundle(boardfile.load("board.py"), "armv6m")
    own = {name: data.decode() for name, data in carried.items() if name in files}
    assert own.pop("main.py").startswith("# eller:")
    assert own == {name: files[name] for name in ("mine.py", "glass.py", "drivers/bus.py")}
    assert "cannot run a driver of your own" in eller("sim --board board.py", 2).err
    Path("mine.py").unlink()
    assert "mine.py must be beside board.py" in eller("uf2 --board board.py", 2).err
