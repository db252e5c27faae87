"""Judges how a file is read, by the walls and the ends that it was made from."""

from typing import NamedTuple

import numpy as np

from eller_host import EllerError, open_maze, to_array
from eller_host.errors import Question

from . import oracle

READ, ASKED_FOR_ENDS, ASKED, REFUSED, MISREAD = "read", "ends", "asked", "refused", "misread"
CLEAR_PASSAGE = 4  # pixels, from which a picture should be read


class Sample(NamedTuple):
    data: bytes  # of the file
    tiles: list  # 1 for a wall, with the gaps in the border open
    ends: set | None  # none if the file itself leaves them open
    passage: float  # its width in the file's pixels
    story: str  # how it was made

    @property
    def should_be_read(self):
        closed = np.pad(np.array(self.tiles)[1:-1, 1:-1], 1, constant_values=1)
        return self.passage >= CLEAR_PASSAGE and oracle.is_perfect(closed.tolist())


def outcome(sample, path, **options):
    """Return what `eller solve` makes of `sample`, which is saved at `path` for that."""
    path.write_bytes(sample.data)
    try:
        maze = open_maze(path, **options)
    except Question as question:
        assert not options, "what a question suggests must settle it"
        outcome(sample, path, **question.arguments)
        return ASKED
    except EllerError:
        assert not options, "what a question suggests must be read"
        return REFUSED
    with maze:
        if maze.imported.tile_map or to_array(maze).tolist() != sample.tiles:
            return MISREAD
        try:
            start, finish, _ = maze.own_ends()
        except Question:
            return ASKED_FOR_ENDS
    return READ if sample.ends in (None, {start, finish}) else MISREAD
