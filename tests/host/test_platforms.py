"""What is installed on each kind of PC, and what works when a package is missing."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from rig.mazes import ROOT, file_bytes

OPTIONAL = {"numba", "mpy-cross", "littlefs-python", "python-bidi", "uharfbuzz"}
FONTS = {"python-bidi", "uharfbuzz"}


def wanted(platform, machine, python):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pc = {"sys_platform": platform, "platform_machine": machine, "python_version": python}
    needs = map(Requirement, project["dependencies"])
    return {need.name: need for need in needs if not need.marker or need.marker.evaluate(pc)}


@pytest.mark.parametrize(
    ("pc", "left_out"),
    [
        ("linux x86_64 3.11", set()),
        ("linux aarch64 3.14", set()),
        ("linux x86_64 3.15", {"littlefs-python"}),
        ("linux armv7l 3.11", OPTIONAL - {"mpy-cross"}),
        ("linux armv6l 3.11", OPTIONAL),
        ("darwin arm64 3.14", set()),
        ("darwin x86_64 3.13", set()),
        ("darwin x86_64 3.14", {"numba"}),
        ("win32 AMD64 3.11", set()),
        ("win32 x86 3.13", {"numba"}),
        ("win32 ARM64 3.11", {"numba", "mpy-cross", *FONTS}),
        ("win32 ARM64 3.12", {"mpy-cross", *FONTS}),
    ],
)
def test_a_package_is_left_out_only_where_it_has_no_wheel(pc, left_out):
    assert OPTIONAL - set(wanted(*pc.split())) == left_out


@pytest.mark.parametrize(("machine", "allowed"), [("x86_64", False), ("arm64", True)])
def test_an_intel_mac_gets_the_last_numba_with_wheels_for_it(machine, allowed):
    versions = wanted("darwin", machine, "3.13")["numba"].specifier
    assert "0.62.1" in versions and ("0.63.0" in versions) == allowed


# Python takes a module that is None for one that is not installed.
WITHOUT = """if True:
    import sys
    sys.modules.update(dict.fromkeys(sys.argv.pop(1).split()))
    from eller_host import __main__, jit
    jit._WORTH_COMPILING, jit._SLOW_AS_PYTHON = 1000, 10_000  # so that small jobs will do
    __main__.run()
"""


def without(modules, words, status=0):
    line = [sys.executable, "-c", WITHOUT, modules, *words.split()]
    done = subprocess.run(line, capture_output=True, text=True)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done.stderr


@pytest.mark.parametrize("missing", ["numba", "llvmlite"])
def test_without_numba_a_long_job_says_once_why_it_is_slow(eller, missing):
    assert "slow" not in without(missing, "generate 40x30 --seed 1 -o small.eller")
    assert Path("small.eller").read_bytes() == file_bytes(Path(), 40, 30, 1)
    said = without(missing, "generate 120x100 --seed 1 --solution -o plain.csv").splitlines()
    assert [line for line in said if "slow" in line] == [
        "eller: this will be slow: numba is not installed, so it runs as plain Python"
    ]
    eller("generate 120x100 --seed 1 --solution -o usual.csv")
    assert Path("plain.csv").read_bytes() == Path("usual.csv").read_bytes()


@pytest.mark.parametrize(("missing", "name"), [("uharfbuzz", "uharfbuzz"), ("bidi", "python-bidi")])
def test_without_the_packages_for_fonts_only_a_font_is_refused(eller, missing, name):
    without(missing, "book --count 1 --title Café -o book.pdf")
    assert Path("book.pdf").read_bytes().startswith(b"%PDF")
    assert f"package {name}," in without(missing, "book --font my.ttf -o other.pdf", 2)


@pytest.mark.parametrize(
    ("missing", "words", "name"),
    [
        ("serial", "--help", "pyserial"),
        ("littlefs", "uf2 --micropython eller.uf2", "littlefs-python"),
        ("reportlab", "generate 5x5 -o maze.pdf", "reportlab"),
    ],
)
def test_any_other_missing_package_is_named(eller, missing, words, name):
    Path("eller.uf2").touch()
    assert f"needs the Python package {name}," in without(missing, words, 2)
