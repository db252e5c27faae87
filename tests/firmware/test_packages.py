"""The lists of files that mip installs."""

import pytest

from rig.packages import FIRMWARE, library_files, packages


@pytest.mark.parametrize(("name", "text"), packages().items(), ids=packages())
def test_a_list_is_what_make_format_would_write(name, text):
    assert (FIRMWARE / name).read_text("utf-8") == text


def test_the_library_brings_none_of_the_server_or_the_screen():
    folders = {name.split("/")[1] for name in library_files() if name.count("/") > 1}
    assert folders == {"core", "draw"}
