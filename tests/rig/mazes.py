"""Short ways for tests to make mazes."""

from pathlib import Path

from eller_host import Reporter, Source, generate, save

ROOT = Path(__file__).parents[2]
SIDES = [1, 2, 3, 12, 13, 20, 25, 40, 100, 333, 1000, 4179, 4180, 100_000, 4_000_000]
WINDING_SIZES = [(width, height) for width in SIDES for height in (1, 25, width, 2**40, None)]


class Packed(Source):
    """Any rows at all, perfect or not."""

    def __init__(self, width, rows):
        super().__init__(width, len(rows) // ((width + 3) // 4), None)
        self.rows = bytes(rows)

    def bands(self, first=0, stop=None):
        first, stop = self.span(first, stop)
        for y in range(first, stop, 3):
            yield self.rows[y * self.row_bytes : min(y + 3, stop) * self.row_bytes]

    def close(self):
        pass


class Watching(Reporter):
    """Calls `look` with the number of cells done, at each report of progress."""

    def __init__(self, look):
        self.progress = lambda meter: look(meter.done)


def packed(maze):
    return b"".join(maze.bands())


def file_bytes(folder, *recipe):
    save(generate(*recipe), folder / "reference.eller", force=True)
    return (folder / "reference.eller").read_bytes()


def assert_continues(maze, same_maze, y):
    """From `same_maze`'s checkpoint at row `y`, both make the same row."""
    start = same_maze.cursor()
    start.read(y)
    assert maze.cursor(y, start.checkpoint()).read(1) == start.read(1)
