"""Reading the user's text, and the order in which a file reaches the disk."""

import os

import pytest

from eller_host import EllerError, files, generate, save
from eller_host.fileformat import writer


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_text_is_read_in_any_unicode_encoding(tmp_path, encoding):
    (tmp_path / "text").write_bytes("A = 1\r\n# é ─\r".encode(encoding))
    assert files.read_text(tmp_path / "text") == "A = 1\n# é ─\n"


def test_a_byte_of_another_encoding_costs_only_its_own_letter(tmp_path):
    (tmp_path / "text").write_bytes("# café\nA = 1".encode("cp1252"))
    assert files.read_text(tmp_path / "text") == "# caf\ufffd\nA = 1"


@pytest.fixture
def synced(tmp_path, monkeypatch):
    """What the folder's files held at each call of fsync, by whether they had their final name."""
    seen = []

    def look(_):
        seen.append({path.stem == "maze": path.read_bytes() for path in tmp_path.iterdir()})

    monkeypatch.setattr(os, "fsync", look)
    return seen


def test_a_new_file_is_on_the_disk_before_it_replaces_the_old(tmp_path, synced):
    (tmp_path / "maze.txt").write_bytes(b"old")
    with files.replacing(tmp_path / "maze.txt", force=True) as file:
        file.write(b"new")
    assert synced == [{True: b"old", False: b"new"}]
    assert (tmp_path / "maze.txt").read_bytes() == b"new"


def test_the_rows_are_on_the_disk_before_the_end_mark(tmp_path, synced):
    save(generate(9, 9, 1), tmp_path / "maze.eller")
    assert synced[-1][True] + b"ELLEREND" == (tmp_path / "maze.eller").read_bytes()


def test_a_file_that_appears_during_the_work_is_not_replaced(tmp_path):
    path = tmp_path / "maze.txt"
    with pytest.raises(EllerError, match="exists"), files.replacing(path, force=False) as file:
        file.write(b"ours")
        path.write_bytes(b"theirs")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"theirs"]


def test_rows_are_not_added_to_a_file_that_another_writer_has_just_begun(tmp_path, monkeypatch):
    path, lock = tmp_path / "maze.eller", writer.sole_writer

    def too_late(path):
        path.write_bytes(b"another program's maze")
        return lock(path)

    monkeypatch.setattr(writer, "sole_writer", too_late)
    with pytest.raises(EllerError, match="another program"):
        save(generate(9, 9, 1), path)
    assert path.read_bytes() == b"another program's maze"
