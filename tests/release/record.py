"""Records a release's fixtures. Run it once, with that release's code and tests/ on PYTHONPATH:

    python -m release.record tests/release/NAME

Never record again over a folder that is committed: it stands for what users have. For the next
release, first change the commands and requests here to cover what that release has added.
"""

import json
import shutil
import sys
import tempfile
from base64 import b64encode
from pathlib import Path

import eller_host
from eller_host.link.frames import encode_request
from eller_host.link.simulated import SimPort
from eller_host.provision import boardfile

from .observing import answer, documented, observe
from .screen import SCREEN_BOARD, load_mode, load_settings, pretend_to_be_a_board

COMMANDS = """
generate 12x4 --seed 54 --winding --solution
generate 9x5 --seed 3 --join 0.9 --drop 0.1 -o out.eller
generate 40x25 --seed 7 --winding --jobs 1 -o out.eller
generate 6x3 --seed 7 --sets
generate 4000000x1000000000000 --seed 7 --crop 2000000,999999999995,12x5
generate 30xinf --seed 7 --crop 5,90,8x3 -o out.png
stream 12x4 --seed 54 --winding --port sim --farthest --solution
stream 30x20 --seed 7 --port sim --solution -o out.png
stream 500000x2 --seed 7 --port sim -o out.eller
send maze 6x2 seed=7 winding ends --port sim
send dance --port sim
info winding.eller
info winding.eller --json
solve winding.eller --start 3,4 --finish 20,2 --path --json
render winding.eller --solution --cell 7 --wall 2 --color wall=navy -o out.png
render winding.eller --solution --color background=none -o out.png
render winding.eller --solution --cell 3 -o out.pbm
render winding.eller --overview -o out.png
render winding.eller --distances -o out.png
render winding.eller --solution -o out.svg
render winding.eller --crop 3,4,10x6 --ends -o out.svg
render winding.eller --ends --cell 4mm --wall 0.4mm --color background=none -o out.svg
render winding.eller --ends --cell 10mm --wall 3mm --outline -o out.svg
render winding.eller --solution -o out.pdf
render winding.eller --ends --paper 8.5x11in -o out.pdf
render winding.eller --solution --cell 1cm --wall 0.5mm --paper a5 -o out.pdf
render winding.eller --solution -o out.html
render winding.eller --crop 3,4,10x6 --color wall=navy -o out.html
render winding.eller --ends -o out.escpos
render winding.eller --solution -o out.escpos
render winding.eller --cell 5 --color wall=red -o out.txt
render winding.eller --paper a3 --style box -o out.svg
render winding.eller --cell 6mm -o out.png
render winding.eller --outline -o out.png
render winding.eller --sets -o out.png
render winding.eller --ends -o out.eller
render winding.eller --crop 0,0,5x5 --ends -o out.html
render winding.eller -o out.jpg
render winding.eller -o winding.eller --force
generate 200x2 --seed 1 -o out.escpos
generate 50x2 --seed 1 --sets
generate 5x5 --seed 1 --winding --join 0.5
book --count 3 --from 5x5 --to 8x9 --seed 7 --title Labyrinths -o out.pdf
book --count 5 --from 6x6 --to 6x6 --per-page 4 --paper letter --seed 1 -o out.pdf
book --count 1 --seed 1 --title Лабиринт -o out.pdf
book --count 0 -o out.pdf
solve box-width4.txt
solve underscore.txt --path
solve micromouse-S-G.txt --json
solve hash-marks-AB.txt
solve utf-16.txt
solve grid.csv
solve grid.npy
solve picture.png
solve other-wall-letter.map
solve free-tiles-even.txt --imperfect
solve loop.txt
solve loop.txt --imperfect
solve two-mazes.log
solve two-mazes.log --nth 2
verify stamps-minicom.log
verify closed-off-cell.txt
verify silent-clipped-right.txt
verify wrapped.log
info loop.txt --json
info free-tiles-even.txt
render picture.png --solution
render hash-marks-AB.txt --solution -o out.csv
render loop.txt --solution --imperfect -o out.png
render free-tiles-even.txt --solution --imperfect
render free-tiles-even.txt -o out.svg
render free-tiles-even.txt -o out.html
render grid.npy -o out.eller
"""
TYPED = ("maze 8x3 seed=54 winding solution", "maze 8x3 seed=7 winding join=0.5")
STEP_MS = 200
SETTINGS = (
    "rotate 180",
    "speed 20",
    "cell 7",
    "brightness 40",
    "theme paper",
    "sleep 15",
    "start play",
    "invert on",
    "bgr on",
    "offset 1,2",
)
# What docs/library.md offers, apart from the names in `eller_host.__all__`.
DOCUMENTED = {
    "eller": "Maze Maze.show Maze.finish Maze.checkpoint Maze.restore Maze.rewind Maze.step "
    "Row.wall_west Row.wall_east Row.wall_south Row.copy",
    "eller.grid": "Grid Grid.can_move Grid.path Grid.tiles Grid.row "
    "Window Window.slide Window.way_down Window.way_to_row",
    "eller_host": "generate stream open_maze save resume verify solve info to_array render book "
    "Source.bands Source.window Source.close Solution.cells Reporter.progress Reporter.note",
}


def record_files(folder):
    """One maze of our own, and each of the other people's files that a command reads."""
    folder.mkdir(parents=True)
    eller_host.save(eller_host.generate(24, 15, 7, winding=True), folder / "winding.eller")
    cases = Path(__file__).parents[1] / "host" / "cases"
    for case in cases.iterdir():
        if case.name in COMMANDS.split():
            shutil.copy(case, folder)
    text = (cases / "box-width4.txt").read_text("utf-8")
    (folder / "utf-16.txt").write_text(text, "utf-16", newline="\r\n")


def record_exchange():
    """Requests and typed lines, each with the board's answer."""
    start = eller_host.generate(21, 9, 7, winding=False).cursor()
    start.read(4)
    requests = (
        "hello 1",
        "slide 2 40 2 3 256 0 0 8",  # a row of these has a late opening
        "send 2 0 10",
        "send 2 10 100",
        "send 2 0 10",
        "slide 3 21 9 7 150 100 4 12",
        f"load 3 4 0 {b64encode(start.checkpoint()).decode()}",
        "send 3 24 100",
        "slide 4 500000 0 7 150 100 0 4096",
        "send 4 0 40",
        "slide 5 40 2 3 256 0 0 3",
    )
    lines = [*map(encode_request, requests), *(line.encode() + b"\r" for line in TYPED)]
    port = SimPort()
    answer(port, b"")
    return [{"host": line.decode(), "board": answer(port, line).hex()} for line in lines]


def record_arguments():
    return {
        f"{module}:{name}": documented(f"{module}:{name}")
        for module, names in DOCUMENTED.items()
        for name in names.split()
    }


def record_boards(folder):
    """Copy the board files, and return the settings of each."""
    shutil.copytree(boardfile.DATA / "boards", folder, ignore=shutil.ignore_patterns("__*"))
    return {name: repr(boardfile.load(name).settings) for name in boardfile.stock_boards()}


def record_flash(folder):
    """Change every setting, win two levels and lose a descent. Return what the board then shows."""
    from eller.grid import STEPS
    from eller.server.part import DIRECTIONS

    def step(mode, x, y):
        mode.act(DIRECTIONS[STEPS.index((x - mode.x, y - mode.y))])

    with tempfile.TemporaryDirectory() as flash, pretend_to_be_a_board(flash) as clock:
        for words in SETTINGS:
            load_settings(SCREEN_BOARD).command(words.split())
        for name, options in ("play", {"level": 1}), ("play", {"level": 2}), ("descent", None):
            mode = load_mode(name, SCREEN_BOARD, options or {"seed": 1})
            frames = mode.draw()
            mode.act("up")  # past the card
            while not mode.over:
                if name == "play":
                    mode.pass_time()
                else:
                    next(frames)
                clock.now += STEP_MS
                if name == "play" or mode.y < 12:
                    step(mode, *list(mode.way_on())[1])
        shutil.copytree(flash, folder)
        return {
            "settings": {
                name: load_settings(SCREEN_BOARD)[name] for name, _ in map(str.split, SETTINGS)
            },
            "play": load_mode("play", SCREEN_BOARD).title()[0],
            "level 2": load_mode("play", SCREEN_BOARD, {"level": 2}).title()[3],
            "descent": load_mode("descent", SCREEN_BOARD).title()[2],
        }


if __name__ == "__main__":
    fixtures = Path(sys.argv[1]).resolve()
    record_files(fixtures / "files")
    for name, facts in (
        ("commands", {line: observe(line, fixtures) for line in COMMANDS.strip().splitlines()}),
        ("exchange", record_exchange()),
        ("arguments", record_arguments()),
        ("boards", record_boards(fixtures / "boards")),
        ("flash", record_flash(fixtures / "flash")),
    ):
        text = json.dumps(facts, indent=1, ensure_ascii=False)
        (fixtures / f"{name}.json").write_text(text + "\n", "utf-8")
