import os
import random
import shutil
import subprocess
from binascii import crc32
from functools import cache

import numpy as np
import pytest

import eller_host
from eller import Maze
from eller.core import kernel
from eller_host import jit
from rig import kernel_check, oracle
from rig.mazes import ROOT, packed
from rig.pico import WITHOUT_THUMB, Pico

EXTREMES = [(join, drop) for join in (0, 1, 150, 255, 256) for drop in (0, 1, 100, 255, 256)]
NESTED = [*range(40), *reversed(range(40))]  # deeper than the stack


def awkward_cases():
    """width, first row, height, seed, join, drop, slice, stack depth, sets of the first row"""
    for width in (*range(1, 19), 31, 32, 33, 63, 64, 65):
        yield width, 0, 1 + width % 9, width * 0x3FFFFFF, 150, 100, 16, 32, None
    for join, drop in EXTREMES:
        yield 23, 0, 12, 0xFFFFFFFF, join, drop, 8, 32, None
    for depth in (0, 1):
        yield 80, 0, 60, 4, 150, 100, 4, depth, None
    for first in (2**24 - 2, 2**30 - 2, 2**32 - 2, 2**40 - 4):
        yield 8, first, first + 4, 5, 150, 100, 8, 32, [0, 1, 1, 0, 2, 3, 2, 0]
    yield 80, 9, 12, 3, 0, 0, 40, 32, NESTED  # every stacked set is forced late
    for join in (0, 20, 150):
        yield 80, 9, 15, 3, join, 256, 12, 32, NESTED


@cache
def cases_and_checksums():
    cases, checksums = [], []
    for width, first, height, seed, join, drop, cells, depth, sets in awkward_cases():
        state = sets and oracle.checkpoint(sets)
        cases.append((width, first, height, seed, join, drop, cells, depth, state))
        rows = oracle.rows(width, height, seed, join, drop, depth, first, sets)
        checksums.append(crc32(b"".join(rows)))
    return cases, checksums


def checking_program():
    source = (ROOT / "tests/rig/kernel_check.py").read_text()
    return f"{source}\nprint([run_both(*case) for case in {cases_and_checksums()[0]}])\n"


def test_awkward_cases_under_cpython():
    cases, checksums = cases_and_checksums()
    assert [kernel_check.run_both(*case) for case in cases] == checksums


def test_awkward_cases_under_unix_micropython(tmp_path):
    if not shutil.which("micropython"):
        pytest.skip("needs the Unix port of MicroPython on the PATH")
    (tmp_path / "check.py").write_text(checking_program())
    environment = os.environ | {"MICROPYPATH": str(ROOT / "firmware")}
    printed = subprocess.check_output(["micropython", tmp_path / "check.py"], env=environment)
    assert printed.decode().strip() == str(cases_and_checksums()[1])


@pytest.mark.parametrize("name", ["thumb", pytest.param("viper", marks=pytest.mark.slow)])
def test_awkward_cases_on_the_pico(image, name):
    pico = Pico.flashed()
    prelude = WITHOUT_THUMB if name == "viper" else "from eller.core import kernel\n"
    assert pico.python(prelude + "print(repr(kernel.NAME))") == name
    assert pico.python(checking_program()) == cases_and_checksums()[1]


def test_random_mazes_equal_the_oracles():
    draw = random.Random(1)
    for _ in range(300):
        width, height, seed = draw.randint(1, 50), draw.randint(1, 25), draw.getrandbits(32)
        join, drop = draw.choice([*EXTREMES, *[(draw.randrange(257), draw.randrange(257))] * 25])
        rows = [bytes(row.bits) for row in Maze(width, height, seed, join / 256, drop / 256)]
        assert rows == list(oracle.rows(width, height, seed, join, drop))
        assert oracle.is_perfect(oracle.grid(width, b"".join(rows)))


@pytest.mark.parametrize("depth", [0, 1])
def test_a_tiny_stack_changes_the_maze_and_leaves_it_perfect(depth):
    work, rows = kernel.new_work(80, 4, 80, depth), bytearray(20 * 60)
    kernel.restart(work, 150, 100)
    kernel.set_rows(work, 0, 59)
    assert kernel.advance(work, bytearray(20), rows, 60) == 60
    assert oracle.is_perfect(oracle.grid(80, rows))
    assert rows != b"".join(oracle.rows(80, 60, 4))


@pytest.mark.parametrize(
    ("recipe", "checksum"),
    [
        ((40, 20, 7), 0x586EBCC8),
        ((333, 77, 0), 0x617638DA),
        ((9001, 3, 2**32 - 1), 0x765C6C5F),
        ((64, 64, 123456789, 0.9, 0.1), 0xD6A5063C),
    ],
)
@pytest.mark.parametrize("worth_compiling", [0, 1e9])
def test_a_seed_keeps_its_maze(recipe, checksum, worth_compiling, monkeypatch):
    monkeypatch.setattr(jit, "_WORTH_COMPILING", worth_compiling)
    assert crc32(packed(eller_host.generate(*recipe, winding=False))) == checksum


def test_the_default_texture():
    facts = eller_host.info(eller_host.generate(1000, 1000, 1))
    assert 0.49 <= facts["horizontal_share"] <= 0.51
    assert 0.29 <= facts["dead_ends"] / 1e6 <= 0.315


def test_neighbouring_seeds_rows_and_columns_are_unalike():
    def block(seeds, rows):
        dice = [
            [np.frombuffer(part, "u1") for part in oracle.dice(s, y, 256)]
            for s in seeds
            for y in rows
        ]
        return np.array(dice).transpose(0, 2, 1).reshape(len(dice), -1).astype(float)

    def likeness(one, other):
        return abs(np.corrcoef(one.ravel(), other.ravel())[0, 1]) * one.size**0.5  # in sigmas

    by_row, by_seed = block([7], range(200)), block(range(200), [0])
    pairs = [(dice[:-step], dice[step:]) for dice in (by_row, by_seed) for step in (1, 2, 16)]
    pairs += [(by_row[:, :-step], by_row[:, step:]) for step in range(1, 17)]
    pairs += [(by_row[1:, 4:], by_row[:-1, :-4]), (by_row[1:], block([8], range(199)))]
    pairs += [
        (by_row, block([7 + 2**31], range(200))),
        (by_row, block([7], range(2**32, 2**32 + 200))),
    ]
    assert max(likeness(*pair) for pair in pairs) < 4
    counts = np.bincount(by_row.astype(int).ravel())
    assert 170 < ((counts - counts.mean()) ** 2 / counts.mean()).sum() < 350  # chi-squared, 255
