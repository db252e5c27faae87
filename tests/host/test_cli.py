import ast
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from eller_host.cli import main
from eller_host.cli.wording import explain
from eller_host.errors import Advice, EllerError
from rig import oracle
from rig.mazes import ROOT, file_bytes

posix = pytest.mark.skipif(os.name != "posix", reason="sends signals and sets limits")


def once_it_has_rows(process, name):
    while not (Path(name).exists() and Path(name).stat().st_size > 20_000):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)
    return process


def test_stream_and_generate_agree_and_a_drawn_seed_is_reported(eller):
    drawn = eller("stream 12x7 --port sim --join 0.8 --drop 0.2")
    assert eller(f"generate 12X7 --join 0.8 --drop 0.2 --{drawn.err}").out == drawn.out


def test_the_json_reports(eller):
    eller("generate 12x7 --seed 3 -o m.eller")
    path = [list(cell) for cell in oracle.path(oracle.maze_grid(12, 7, 3), (0, 0), (11, 6))]
    facts = {"start": [0, 0], "finish": [11, 6], "length": len(path)}
    assert json.loads(eller("solve m.eller --json").out) == facts
    assert json.loads(eller("solve m.eller --json --path").out)["path"] == path
    assert (
        json.loads(eller("info m.eller --json").out).items()
        >= {"seed": 3, "state": "complete"}.items()
    )


def test_standard_input(eller):
    text = eller("generate 12x7 --seed 3").stdout
    assert eller.process("render - --style lines", input=text).stdout == text
    assert "perfect" in eller.process("verify -", input=file_bytes(Path(), 12, 7, 3)).out
    assert "loop" in eller.process("verify -", 1, input=b"#####\n#   #\n# # #\n#   #\n#####\n").err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("generate 40", "WIDTHxHEIGHT"),
        ("generate 0x5", "width must be"),
        ("generate 5x5 --seed -1", "seed must be"),
        ("generate 5x5 --join nan", "join must be"),
        ("generate 5x5 -o m.gif", "cannot tell the format"),
        ("generate 5x5 -o no/m.png", "no folder"),
        ("generate 5x5 --start 5,0", "outside the maze"),
        ("generate 5x5 --crop 9,9,2x2", "outside the maze"),
        ("generate 5x5 --ends --farthest", "choose one"),
        ("generate 5x5 --solution -o m.eller", "no marks"),
        ("generate 5x5 --color wall=blurple -o m.png", "blurple"),
        ("stream 5x5 --port sim --color wall=rgb(300,0,0) -o m.png", "bad colour"),
        ("generate 5xinf -o m.pdf", "give a height"),
        ("stream 5x5 --port localhost:5555", "socket://HOST:PORT"),
        ("stream 900000x2 --port sim -o m.eller", "widest that fits is"),
        ("stream 5x5 --port /dev/no-such-port -o m.eller", "no port"),
        ("stream 5x5 --port nonsense://x", "cannot open"),
        ("generate 80xinf --start 500,0", "outside the maze"),
        ("stream 80xinf --port sim --finish 3,-1 -o m.png", "outside the maze"),
        (f"generate 80xinf --crop 0,{2**40},5x5", "outside the maze"),
        (f"generate 80xinf --start 0,{2**40} -o m.png", "outside the maze"),
        ("stream 5x5 --port sim --timeout nan", "timeout must be"),
        ("stream 400000x1000000000000 --port sim --overview -o m.png", "GB of memory"),
        ("stream 400000x1000000000000 --port sim --farthest --crop 0,0,5x5", "GB of memory"),
        ("verify missing.eller", "No such file"),
        ("resume missing.eller", "No such file"),
        ("install --board nonesuch", "The boards are"),
    ],
)
def test_a_bad_request_is_named_and_leaves_nothing(eller, words, cause):
    assert cause in eller(words, 2).err
    assert not os.listdir()


@pytest.mark.parametrize("name", ["m.eller", "m.png"])
def test_an_existing_file_needs_force_and_outlives_a_failure(eller, name):
    Path(name).write_text("mine")
    assert "--force" in eller(f"generate 5x5 -o {name}", 2).err
    eller(f"stream 5x5 --port /dev/no-such-port -o {name} --force", 2)
    assert Path(name).read_text() == "mine"
    eller(f"stream 5x5 --port sim -o {name} --force")
    assert Path(name).read_bytes()[0] == 0x89 and os.listdir() == [name]


def test_no_command_takes_an_unfinished_file_for_whole(eller):
    Path("m.eller").write_bytes(file_bytes(Path(), 1000, 100, 1)[:9000])
    for words in ("verify", "solve", "info", "render", "render -o m.png", "render --crop 0,0,2x2"):
        assert "unfinished: 32 of 100 rows are good" in eller(f"{words} m.eller", 1).err


def test_a_closed_pipe_is_quiet(eller):
    process = eller.start("generate 80xinf --seed 1")
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix
@pytest.mark.parametrize("words", ["generate", "stream --port sim"])
def test_ctrl_c_closes_an_endless_maze(eller, words):
    process = once_it_has_rows(eller.start(f"{words} 80xinf --seed 1 -o m.eller"), "m.eller")
    process.send_signal(signal.SIGINT)
    assert process.wait() == 0
    height = json.loads(eller("info m.eller --json").out)["height"]
    assert Path("m.eller").read_bytes() == file_bytes(Path(), 80, height, 1)


@posix
def test_ctrl_c_leaves_no_half_of_a_crop(eller):
    process = eller.start("generate 80xinf --seed 1 --crop 0,0,10x20000000 -o m.npy")
    assert b"drawing" in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    assert (process.wait(), os.listdir()) == (2, [])


@posix
def test_ctrl_c_closes_endless_text(eller):
    process = eller.start("generate 80xinf --seed 1 --ends")
    text = os.read(process.stdout.fileno(), 100)
    process.send_signal(signal.SIGINT)
    text += process.communicate()[0]
    assert text == eller(f"generate 80x{text.count(10) // 2} --seed 1 --ends").stdout


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_stopped_stream_resumes(eller, name):
    process = once_it_has_rows(
        eller.start("stream 999x9000 --seed 1 --port sim -o m.eller"), "m.eller"
    )
    assert "another program" in eller("resume m.eller --local", 2).err
    process.send_signal(getattr(signal, name))
    assert (b"eller resume m.eller --port sim" in process.communicate()[1]) == (name == "SIGINT")
    eller("resume m.eller --local")
    assert Path("m.eller").read_bytes() == file_bytes(Path(), 999, 9000, 1)
    assert "already" in eller("resume m.eller").err


@posix
def test_a_full_disk_leaves_a_file_that_resumes(eller):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    full = eller.process("generate 400x300 --seed 1 -o m.eller", 2, preexec_fn=limit)
    assert "eller resume m.eller --local" in full.err
    eller("resume m.eller --port sim")
    assert Path("m.eller").read_bytes() == file_bytes(Path(), 400, 300, 1)


@pytest.mark.parametrize("output", ["", "-o m.txt"])
def test_a_crop_fetches_only_its_rows(eller, output):
    drawn = eller(f"stream 80x1000000000 --seed 1 --port sim --crop 0,0,10x3 {output}").out
    assert (drawn or Path("m.txt").read_text()) == eller(
        "generate 80x99 --seed 1 --crop 0,0,10x3"
    ).out


def test_a_path_is_listed_without_being_held(eller, monkeypatch):
    eller("generate 1x30000 --seed 1 -o m.eller")
    sizes = []
    monkeypatch.setattr(
        sys, "stdout", SimpleNamespace(write=lambda t: sizes.append(len(t)), flush=int)
    )
    main(["solve", "m.eller", "--path", "--json"], standalone_mode=False)
    assert sum(sizes) > 300_000 > 5 * max(sizes)


def test_trace_shows_requests_and_frames(eller):
    plain, traced = (eller(f"{flag} stream 8x3 --seed 7 --port sim") for flag in ("", "--trace"))
    assert (plain.out, plain.err) == (traced.out, "")
    assert re.search(
        r"> b'\$open \d+ 8 3 7 174 122 0.*< 'D' tag=\d+ position=0 6 bytes", traced.err, re.S
    )


def test_advice_names_arguments_to_a_program_and_real_flags_to_a_person():
    error = EllerError("`a` {b}", Advice.AS_PIXELS)
    assert str(error).endswith("add `tiles=True`")
    assert explain(error).startswith("`a` {b}. ") and explain(error).endswith("add --tiles")
    error = EllerError("so", Advice.CONFIRM, size=(2, 3), start=(4, 5), walls="`{a}`")
    assert str(error).endswith("add `size=(2, 3)`, `start=(4, 5)`, `walls='`{a}`'`")
    assert re.search(r"add --size 2x3 --start 4,5 --walls '?`\{a\}`'?$", explain(error))
    real = {flag for one in main.commands.values() for option in one.params for flag in option.opts}
    for advice in Advice:
        said = explain(EllerError("so", advice, "maze.eller"))
        assert set(re.findall(r"(?<!\w)--?[a-z]+", said)) <= real, said


def test_only_the_command_line_speaks_of_flags():
    package = ROOT / "host_tools/eller_host"
    for path in set(package.rglob("*.py")) - set(package.glob("cli/*.py")):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
        assert not [t for t in texts if re.search(r"(^|[ `(])(--[a-z]{3}|-o )", str(t))], path


def test_long_work_shows_progress(eller):
    process = eller.start("stream 1000x1000000 --seed 1 --port sim -o m.eller")
    line = process.stderr.readline().decode()
    process.kill()
    process.communicate()
    assert "%" in line and "a second" in line and "left" in line


def test_bench_measures_a_board(eller):
    assert eller("bench --port sim --seconds 0.05").out.count("cells a second") == 4


def test_a_wheel_works_outside_the_checkout(eller, tmp_path):
    root, python = ROOT, eller.line[0]
    subprocess.run(
        [python, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=root, check=True
    )
    subprocess.run([python, "-m", "zipfile", "-e", *tmp_path.glob("*.whl"), "site"], check=True)
    program = (
        "import eller; from eller_host.provision import boardfile, bundle;"
        "print(eller.__file__, boardfile.DATA, *bundle.bundle(boardfile.load('sh1106'), 'armv6m'))"
    )
    words = subprocess.check_output(
        [python, "-c", program], env=os.environ | {"PYTHONPATH": "site"}, text=True
    ).split()
    assert all(Path(word).resolve().is_relative_to(tmp_path) for word in words[:2])
    assert {"main.py", "lib/eller/screen/drivers/oled.mpy"} < set(words)


@pytest.mark.parametrize("words", ["maze 8xinf", "$hello 1"])
def test_send_refuses_what_would_never_end_in_a_prompt(eller, words):
    assert "a terminal of its own" in eller(f"send {words} --port sim --timeout 1", 2).err


@pytest.mark.parametrize("seed", ["Foxinfield", "foxinf"])
def test_send_takes_a_seed_that_only_looks_endless(eller, seed):
    assert eller(f"send maze 3x2 seed={seed} --port sim").out.startswith("+--+--+--+")


@pytest.mark.parametrize("words", ["verify {}.eller", "generate 3x2 --seed {}", "generate 3x{}"])
def test_no_message_holds_an_escape_that_a_terminal_would_obey(eller, words):
    said = eller(words.format("\x1b]0;title\x07\x9b2J"), 2).err
    assert r"\x1b]0;title\x07\x9b2" in said and said.replace("\n", "").isprintable()


def test_the_list_of_commands_cuts_no_summary_short(eller):
    listed = eller("--help").out.partition("Commands:")[2].strip().splitlines()
    assert len(listed) == len(main.commands)
    assert [line for line in listed if line.endswith("...")] == []
