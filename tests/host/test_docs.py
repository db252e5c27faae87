"""Runs the manual's examples. A board is replaced by the simulated one."""

import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import ModuleType

import pytest

from eller_host import formats
from eller_host.cli import main
from eller_host.link.simulated import SimPort
from eller_host.provision.boardfile import load
from rig import oracle
from rig.image import find_image
from rig.mazes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def run_command(eller, line):
    """What it prints, if it can be run here."""
    program, *words = shlex.split(line, comments=True)
    if program == "make":
        subprocess.run(["make", "-n", *words], cwd=ROOT, check=True, capture_output=True)
    if program != "eller":
        assert program in ("make", "pip", "mpremote", "."), line
        return None
    options = main.commands[words[0]].make_context(words[0], words[1:]).params
    if words[0] in ("install", "sim", "view") or (words[0] == "uf2" and not find_image()):
        return None  # they need a board or never end, and have tests of their own
    if words[0] == "uf2":
        words += ["--micropython", str(find_image()), "--force"]
    if "port" in options and not options.get("local"):
        words += ["--port", "sim", *["--seconds", "0.05"] * (words[0] == "bench")]
    if options.get("size", (1, 1))[1]:
        return eller(" ".join(words)).out
    endless = eller.start(" ".join(words))
    while not Path(options["output"]).exists():
        assert endless.poll() is None
        time.sleep(0.05)
    endless.send_signal(signal.SIGINT)
    assert endless.wait() == 0


def run_typed(line):
    port = SimPort()
    port.read(999)
    port.write(line.encode() + b"\r")
    return port.read(1 << 20).decode().replace("\r", "").partition("\n")[2].removesuffix("eller> ")


@each_page
def test_the_examples_work(page, eller):
    names = {}
    for language, text in blocks(page):
        if language == "sh":
            for line in text.splitlines():
                run_command(eller, line)
        elif language == "console":
            _, *parts = re.split(r"^(\$|eller>) (.*)\n", text, flags=re.MULTILINE)
            for prompt, line, shown in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
                assert (run_command(eller, line) if prompt == "$" else run_typed(line)) == shown
        elif language == "python":
            Path("example.py").write_text(text)
            exec(text, names)
            if text.startswith('"""'):  # a board file
                assert load("example.py").settings
        else:
            assert language == "text"


def test_the_readmes_program_prints_what_is_shown(capsys):
    found = blocks(ROOT / "README.md")
    at = [language for language, _ in found].index("python")
    exec(found[at][1], {})
    assert capsys.readouterr().out == found[at + 1][1]


@each_page
def test_the_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8").lower(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]


def test_every_command_and_option_is_documented():
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    for name, command in main.commands.items():
        flags = [option.opts[0] for option in command.params if option.opts[0][0] == "-"]
        assert [word for word in (f"eller {name}", *flags) if word not in manual] == []


def test_a_format_takes_one_file_and_one_row(eller, monkeypatch):
    module = ModuleType("eller_host.drawing.dots")
    exec(dict(blocks(ROOT / "docs/contributing.md"))["python"], vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(formats.FORMATS, ".dots", "drawing.dots:DOTS")
    eller("generate 8x4 --seed 7 -o maze.dots")
    drawn = Path("maze.dots").read_text().splitlines()[1:]
    assert [[".@".index(tile) for tile in line] for line in drawn] == oracle.maze_grid(8, 4, 7)
