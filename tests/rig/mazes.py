"""Short ways for tests to make mazes."""

from pathlib import Path

from eller_host import Source, generate, save

ROOT = Path(__file__).parents[2]


class Packed(Source):
    """Any rows at all, perfect or not."""

    def __init__(self, width, rows):
        super().__init__(width, len(rows) // ((width + 3) // 4), None)
        self.rows = bytes(rows)

    def bands(self, first=0, stop=None):
        for y in range(first, stop or self.height, 3):
            yield self.rows[y * self.row_bytes : min(y + 3, stop or self.height) * self.row_bytes]

    def close(self):
        pass


def packed(maze):
    return b"".join(maze.bands())


def file_bytes(folder, *recipe):
    save(generate(*recipe), folder / "reference.eller", force=True)
    return (folder / "reference.eller").read_bytes()
