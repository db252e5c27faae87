import json
import subprocess
import sys
from pathlib import Path

import pytest

from eller import __version__
from eller_host import EllerError
from eller_host.provision import boardfile, install
from eller_host.provision.bundle import bundle, library
from eller_host.provision.install import architecture, known_fault
from rig import oracle
from rig.mazes import ROOT
from rig.pico import Pico


def mpremote(url, *words):
    line = [sys.executable, "-m", "mpremote", "connect", url, *words]
    return subprocess.check_output(line, text=True, timeout=300)


@pytest.mark.slow
def test_install_then_stream(eller, image):
    pico = Pico()
    # Someone's main.py, and what an interrupted install, an older one and a copy would leave.
    pico.python("""
        import os
        os.mkdir("lib"); os.mkdir("lib/eller"); os.mkdir("eller")
        with open("eller_settings.json", "w") as file:
            file.write("{}")
        stale = ["lib/eller/" + name for name in ("maze.py", "cover.mpy")]
        for name in stale + ["main.py", "eller.part", "lib/mine.py", "eller/__init__.py"]:
            with open(name, "w") as file:
                file.write("print('mine')")
    """)
    with pico.serving() as url:
        assert "run `eller install`" in eller.process(f"stream 5x5 --port {url}", 2).err
        first = eller.process(f"install --port {url} --board pico-uart")
        assert "is running" in first.out and "main_before_eller.py" in first.err
        assert ("hangs" in first.err) == (b"MicroPython v1.25" in image.read_bytes())
        again = eller.process(f"install --port {url}")
        assert "Copied" not in again.err and "Kept" not in again.err
        assert (
            "recovered"
            not in eller.process(f"stream 123x45 --seed 7 --port {url} -o board.eller").err
        )
    eller("generate 123x45 --seed 7 -o pc.eller")
    assert "perfect" in eller("verify board.eller").out
    assert Path("board.eller").read_bytes() == Path("pc.eller").read_bytes()
    top, ours, kept, wiring = pico.python("""
        import os
        texts = [open(name).read() for name in ("main_before_eller.py", "eller_board.py")]
        print([os.listdir() + os.listdir("lib"), os.listdir("lib/eller")] + texts)
    """)
    assert set(top) == {
        "main.py",
        "main_before_eller.py",
        "eller_board.py",
        "eller_settings.json",
        "lib",
        "eller",
        "eller_copy",
        "mine.py",
    }
    assert not {"maze.py", "cover.mpy"} & set(ours)
    assert kept == "print('mine')" and "UART" in wiring


@pytest.mark.slow
@pytest.mark.parametrize("flag", ["--library", ""], ids=["asked for", "not a Pico"])
def test_the_library_alone_leaves_main_alone(eller, image, monkeypatch, flag):
    monkeypatch.setattr(install, "_PICO", "rp2" if flag else "some other platform")
    pico = Pico()
    pico.python("with open('main.py', 'w') as file:\n    file.write('# mine')")
    with pico.serving() as url:
        assert "a board file is for" in eller(f"install --port {url} --board pico {flag}", 2).err
        assert "made a maze correctly" in eller(f"install --port {url} {flag}").out
    top, ours = pico.python("import os\nprint([os.listdir(), os.listdir('lib/eller')])")
    assert set(top) == {"main.py", "lib"} and "maze.mpy" in ours and "server" not in ours
    assert pico.python("print(repr(open('main.py').read()))") == "# mine"


@pytest.mark.slow
def test_the_library_replaces_a_whole_copy_at_the_top_level_with_a_whole_package(eller, image):
    pico = Pico()
    pico.python("import os\nos.mkdir('eller')\nopen('eller/board.py', 'w').close()")
    with pico.serving() as url:
        assert "Installing the whole package" in eller(f"install --port {url} --library").err
    assert "board.mpy" in pico.python("import os\nprint(os.listdir('lib/eller'))")


@pytest.mark.slow
def test_what_was_edited_on_the_board_is_kept_and_nothing_else_is(eller, image):
    wiring = "PANEL = 'framebuf'\nSIZE = (32, 32)\nBITS = 1\nDISPLAY = 'mine'\n"
    module = (
        "from framebuf import FrameBuffer\n"
        "class Display(FrameBuffer):\n    def show(self): pass\n"
        "def build(): return Display(bytearray(128), 32, 32, 0)\n"
    )
    pico = Pico.flashed(files={"mine.py": b"# edited", "eller_board.py": b"CORES = 1"}).boot()
    Path("wiring.py").write_text(wiring)
    with pico.serving() as url:
        for version in (1, 2):
            Path("mine.py").write_text(f"{module}# version {version}")
            said = eller(f"install --port {url} --board wiring.py").err
            assert "Copied mine.py" in said and said.count("Kept") == (2 if version == 1 else 0)
        Path("mine.py").write_text(module.replace("pass", "1 / 0"))
        said = eller(f"install --port {url} --board wiring.py", 2).err
        assert "is not running: panel: framebuf 32x32 has failed: ZeroDivisionError" in said
        assert "Removed" not in eller(f"install --port {url} --library").err
    kept = "[open(name + '_before_eller.py').read() for name in ('mine', 'eller_board')]"
    assert pico.python(f"print({kept})") == ["# edited", "CORES = 1"]


@pytest.mark.parametrize(("mpy_cross", "board"), [("1.25.0.post2", 27), (None, 25)])
def test_an_esp32_never_gets_code_from_the_compiler_that_spoils_it(monkeypatch, mpy_cross, board):
    monkeypatch.setattr(install, "can_compile", lambda: bool(mpy_cross))
    monkeypatch.setattr(install.metadata, "version", lambda name: mpy_cross)
    with pytest.raises(EllerError, match="newer mpy-cross"):
        architecture("micropython", (1, board, 0, ""), 10 << 10 | 0x306)
    assert architecture("micropython", (1, board, 0, ""), 11 << 10 | 0x306) == "rv32imc"


@pytest.mark.parametrize(
    ("code", "name"), [(4, "armv6m"), (7, "armv7emsp"), (10, "xtensawin"), (11, "rv32imc")]
)
def test_the_firmware_compiles_for_each_board(code, name):
    target = architecture("micropython", (1, 25, 0, ""), code << 10 | 0x306)
    files = library(target) if name == "xtensawin" else bundle(boardfile.load("pico"), target)
    assert files["lib/eller/core/kernel.mpy"][2] >> 2 & 15 == code
    assert ("lib/eller/core/thumb.mpy" in files) == name.startswith("arm")


def test_without_mpy_cross_the_source_is_carried(monkeypatch):
    monkeypatch.setitem(sys.modules, "mpy_cross", None)
    files = bundle(boardfile.load("pico"), "armv6m")
    assert (
        files["lib/eller/core/kernel.py"] == (ROOT / "firmware/eller/core/kernel.py").read_bytes()
    )
    assert not any(path.endswith(".mpy") for path in files)


def test_the_versions_that_hang_are_warned_of():
    versions = [(1, 23, 0), (1, 24, 1), (1, 25, 0), (1, 26, 0), (1, 26, 1), (1, 27, 0)]
    assert [v for v in versions if known_fault((*v, ""))] == versions[1:4]


def test_an_old_micropython_is_refused_with_the_way_to_upgrade():
    with pytest.raises(EllerError, match=r"1\.22\.2.*BOOTSEL"):
        architecture("micropython", (1, 22, 2, ""), 0x1206)


@pytest.mark.slow
def test_mip_installs_a_library_that_runs_the_examples(image, eller):
    package = ROOT / "firmware/package.json"
    assert json.loads(package.read_text())["version"] == __version__
    pico = Pico()
    pico.python("pass")
    with pico.serving() as url:
        mpremote(url, "mip", "install", str(package))
    pico.python("from eller import Maze\nMaze(33, 9, 7).show('blocks', solution=True)")
    tiles = oracle.maze_grid(33, 9, 7)
    shown = pico.printed.replace("S", "#").replace("E", "#").splitlines()
    assert [[int(tile == "#") for tile in line] for line in shown] == tiles
    assert pico.printed.count("+") == 2 * len(oracle.path(tiles, (0, 0), (32, 8))) - 1

    examples = {path.stem: path.read_text() for path in (ROOT / "firmware/examples").glob("*.py")}
    pico.python(examples.pop("to_framebuf"))
    assert pico.python("print([display.pixel(x, 0) for x in (0, 1, 4, 120, 121)])") == [
        1,
        0,
        1,
        1,
        0,
    ]

    pico.python(examples.pop("one_page"))
    assert pico.printed.replace("\r", "") == eller("generate 12x5 --seed 7").out

    pico.python(examples.pop("endless_level"))
    *falls, end = pico.printed.splitlines()
    assert len(falls) == 30 and end == "depth 30"

    pico.python("open('place.bin', 'w').close()")  # as a power cut might leave it
    for _ in range(2):
        pico.python(examples["save_and_continue"])
    floor = oracle.maze_grid(20, 99, 7)[20][1::2]
    assert pico.printed.splitlines()[-1] == "".join(" _"[tile] for tile in floor) + " 9"
    assert list(examples) == ["save_and_continue"]
