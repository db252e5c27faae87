"""What goes wrong, with the exit status that the command gives for it."""

import os
import shlex
import subprocess


class EllerError(Exception):
    """It cannot be done as asked."""

    status = 2


class BadMaze(EllerError):
    status = 1


class NotPerfect(BadMaze):
    pass


class Damaged(BadMaze):
    pass


class Unfinished(BadMaze):
    pass


def command(*words: object) -> str:
    """An `eller` command for a message, quoted so that it can be pasted."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["eller", *map(str, words)])
