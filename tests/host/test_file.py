import struct
import sys
from binascii import crc32
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eller_host import (
    BadMaze,
    Damaged,
    EllerError,
    Unfinished,
    generate,
    info,
    model,
    open_maze,
    resume,
    save,
    solve,
    verify,
)
from eller_host.fileformat import layout
from eller_host.fileformat.reader import MazeFile
from rig import oracle
from rig.mazes import Packed, Watching, file_bytes, packed


@pytest.fixture
def path(tmp_path):
    return tmp_path / "maze.eller"


@pytest.fixture(params=["real", "tiny"])
def small(request, tmp_path, monkeypatch):
    """A small maze's file. With tiny blocks it has several of them, and checkpoints."""
    if request.param == "tiny":
        monkeypatch.setattr(model, "_BLOCK_BYTES", 12)
        monkeypatch.setattr(model, "_CHECKPOINT_ROWS", 5)
    return file_bytes(tmp_path, 15, 24, 7)


def check(path):
    with open_maze(path) as maze:
        verify(maze)


def with_header(data, **changes):
    names = ("magic", "version", "generated", "width", "height", "seed", "join", "drop")
    fields = dict(zip(names, struct.unpack_from("<8sHHIQIHH", data), strict=True)) | changes
    header = struct.pack("<8sHHIQIHH", *fields.values())
    return header + struct.pack("<I", crc32(header)) + data[36:]


def test_the_format_is_as_documented(tmp_path):
    width, height, size = 300, 130, 75
    header = b"\x89ELLER\r\n" + struct.pack(
        "<HHIQIHH", 1, 1, width, height, 7, *oracle.winding(width, height).values()
    )
    identity = crc32(header[:16] + bytes(8) + header[24:])
    rows, maze = list(oracle.rows(width, height, 7)), generate(width, height, 7).cursor()
    maze.read(108)
    expected = header + struct.pack("<I", crc32(header))
    for index, y in enumerate(range(0, height, 4096 // size)):
        body = b"".join(rows[y : y + 4096 // size]) + maze.checkpoint() * (index == 1)
        expected += body + struct.pack("<I", crc32(struct.pack("<Q", index) + body, identity))
    assert file_bytes(tmp_path, width, height, 7) == expected + b"ELLEREND"


def test_a_million_cells_take_under_2_1_bits_each(tmp_path):
    assert len(file_bytes(tmp_path, 1000, 1000, 1)) * 8 <= 2.1e6


def test_any_rows_can_be_read_alone(small, path):
    path.write_bytes(small)
    rows = list(oracle.rows(15, 24, 7))
    with open_maze(path) as maze:
        for first in range(24):
            for stop in range(first + 1, 25):
                assert b"".join(maze.bands(first, stop)) == b"".join(rows[first:stop])


def test_a_file_cut_anywhere_resumes_to_the_same_file(small, path):
    for size in range(len(small)):
        path.write_bytes(small[:size])
        if size < 36:
            with pytest.raises(EllerError, match=r"empty|inside its header"):
                resume(path)
            continue
        with pytest.raises(Unfinished, match="of 24 rows are good"):
            check(path)
        resume(path)
        assert path.read_bytes() == small


def test_a_file_cut_anywhere_finishes_as_a_shorter_maze(small, path, tmp_path):
    for size in range(36, len(small), 3):
        path.write_bytes(with_header(small, height=0)[: min(size, len(small) - 30)])
        with open_maze(path) as maze:
            rows = maze.rows
        assert resume(path, finish=True).height == rows + 1
        assert path.read_bytes() == file_bytes(tmp_path, 15, rows + 1, *maze.recipe)


def test_any_flipped_bit_is_noticed_and_can_be_repaired(small, path):
    for bit in range(8 * len(small)):
        flipped = bytearray(small)
        flipped[bit // 8] ^= 1 << bit % 8
        path.write_bytes(flipped)
        with pytest.raises(EllerError, match="newer" if 64 < bit < 80 else "damaged"):
            check(path)
        if 36 <= bit // 8 < len(small) - 8 and bit % 16 == 0:
            with pytest.raises(Damaged):
                resume(path)
            assert path.read_bytes() == flipped
            resume(path, repair=True)
            assert path.read_bytes() == small


def test_damage_is_located(tmp_path, path):
    data = bytearray(file_bytes(tmp_path, 1000, 100, 1))
    data[9000] ^= 1
    path.write_bytes(data)
    with open_maze(path) as maze:
        assert (info(maze)["state"], info(maze)["rows"]) == ("damaged", 32)
        with pytest.raises(Damaged, match="32 rows are good"):
            solve(maze)


def test_resuming_reads_only_the_end_and_steps_over_a_bad_last_block(tmp_path, path, monkeypatch):
    whole = file_bytes(tmp_path, 1000, 2000, 1)
    path.write_bytes(whole[:-9000] + bytes(5000))
    read, block = [], MazeFile.block
    monkeypatch.setattr(MazeFile, "block", lambda *a: read.append(a[1]) or block(*a))
    resume(path)
    assert path.read_bytes() == whole and min(read) > 110


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 3}, "newer"),
        ({"width": 2**32 - 1}, "the limit is"),
        ({"width": 0}, "the limit is"),
        ({"height": 2**63}, "the limit is"),
        ({"join": 999}, "join, drop or braid"),
    ],
)
def test_absurd_headers_are_refused(tmp_path, path, changes, cause):
    path.write_bytes(with_header(file_bytes(tmp_path, 5, 5, 1), **changes))
    with pytest.raises(EllerError, match=cause) as refusal:
        check(path)
    assert not isinstance(refusal.value, BadMaze)


def test_a_second_writer_is_refused(path):
    tried = []

    def intrude(done):
        for write in (lambda: resume(path), lambda: save(generate(3, 3), path, force=True)):
            with pytest.raises(EllerError, match="another program is writing"):
                write()
        tried.append(done)

    save(generate(50, 500, 1), path, reporter=Watching(intrude))
    with open_maze(path) as stored:
        assert tried and packed(stored) == packed(generate(50, 500, 1))


@given(st.integers(0, 140), st.integers(0, 140), st.binary(max_size=60), st.integers(0, 2**40))
def test_no_bytes_crash_the_reader(tmp_path, start, stop, junk, height):
    good, path = file_bytes(tmp_path, 15, 24, 7), tmp_path / "junk.eller"
    for data in (good[:start] + junk + good[stop:], with_header(good, height=height) + junk):
        path.write_bytes(data)
        with suppress(EllerError):
            check(path)
            assert data == good


@pytest.mark.parametrize(("size", "height"), [(None, 1000), (100_000, 385)])
def test_repair_with_finish_keeps_the_rows_below_the_damage(tmp_path, path, size, height):
    data = bytearray(file_bytes(tmp_path, 1000, 1000, 1)[:size])
    data[5000] ^= 1
    path.write_bytes(data)
    assert resume(path, finish=True, repair=True).height == height
    assert path.read_bytes() == file_bytes(tmp_path, 1000, height, *generate(1000, 1000, 1).recipe)


def test_at_every_step_of_replacing_a_file_it_is_the_old_maze_or_resumes(tmp_path, path):
    old = file_bytes(tmp_path, 9, 9, 1)
    path.write_bytes(old)
    seen = set()
    sys.setprofile(lambda *_: seen.add(path.read_bytes()))  # at every call, as kill -9 could be
    try:
        save(generate(15, 3, 7), path, force=True)
    finally:
        sys.setprofile(None)
    new = path.read_bytes()
    assert len(seen) > 2
    for data in seen - {old}:
        path.write_bytes(data)
        resume(path)
        assert path.read_bytes() == new


@pytest.mark.parametrize(("seed", "state", "cause"), [(8, 0, "not those of"), (7, 1, "pair up")])
def test_a_forgery_with_good_checksums_is_not_continued(path, monkeypatch, seed, state, cause):
    monkeypatch.setattr(model, "_BLOCK_BYTES", 4)  # a row
    monkeypatch.setattr(model, "_CHECKPOINT_ROWS", 2)
    plan, rows = layout.Layout(16, generate(16, 9, 7).recipe), list(oracle.rows(16, 9, seed))
    bodies = [rows[0], rows[1] + bytes([state, 0, 0, 0]), rows[2]]
    forged = plan.header(9) + b"".join(plan.seal(*block) for block in enumerate(bodies))
    path.write_bytes(forged)
    with pytest.raises(Damaged, match=cause):
        resume(path)
    assert path.read_bytes() == forged


def test_a_file_made_from_text_cannot_be_resumed(path):
    save(Packed(9, packed(generate(9, 9, 1))), path)
    path.write_bytes(cut := path.read_bytes()[:-9])
    with pytest.raises(EllerError, match="no seed"):
        resume(path)
    assert path.read_bytes() == cut
