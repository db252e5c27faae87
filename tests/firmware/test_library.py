import pytest
from hypothesis import given
from hypothesis import strategies as st

from eller import Maze
from eller.draw.pixels import Painter
from eller.draw.tiles import Tiles
from eller.solver import solved_rows
from eller_host import generate
from rig import oracle
from rig.mazes import packed


def rest(maze):
    return [bytes(row.bits) for row in maze]


def test_a_row_tells_its_walls():
    tiles = oracle.maze_grid(8, 5, 7)
    for y, row in enumerate(Maze(8, 5, seed=7)):
        assert (row.y, row.last, len(row)) == (y, y == 4, 8)
        for x in range(8):
            walls = (
                tiles[2 * y + 1][2 * x],
                tiles[2 * y + 1][2 * x + 2],
                tiles[2 * y + 2][2 * x + 1],
            )
            assert (row.wall_west(x), row.wall_east(x), row.wall_south(x)) == walls
    with pytest.raises(IndexError):
        row.wall_east(8)


def test_an_endless_maze_finishes_as_the_maze_of_that_height():
    maze, rows = Maze(30, seed=3), []
    for row in maze:
        rows.append(bytes(row.bits))
        if row.y == 10:
            maze.finish()
    assert rows == list(oracle.rows(30, 12, 3, **oracle.winding(30))) and maze.height == 12


def test_finishing_in_the_middle_of_a_wide_row_waits_for_the_next():
    maze, band = Maze(9000, seed=3), bytearray(2250)
    assert maze.step(band) == 0
    with pytest.raises(ValueError, match="middle of a row"):
        maze.checkpoint()
    maze.finish()
    assert maze.step(band) == 1
    assert [band, *rest(maze)] == rest(Maze(9000, 2, *maze.recipe))


def test_a_checkpoint_continues_bit_for_bit():
    whole, maze = rest(Maze(37, 25, 9)), Maze(37, 25, 9)
    for y in range(25):
        other = Maze(37, 25, 9)
        other.restore(*maze.checkpoint())
        assert rest(other) == whole[y:]
        next(maze)


@pytest.mark.parametrize("y", [2**30 - 1, 2**32 - 1])
def test_row_numbers_stay_right(y):
    maze = Maze(5, y + 3, 1)
    maze.restore(y, bytes(2))
    assert [row.y for row in maze] == [y, y + 1, y + 2]


@given(
    st.integers(1, 12),
    st.integers(-1, 4),
    st.lists(
        st.sampled_from(b"\0\6\x12\x1e\x60\x40\x02\x01\xff") | st.integers(0, 255), max_size=3
    ),
)
def test_any_checkpoint_is_refused_or_comes_back_whole(width, y, state):
    maze = Maze(width, 4, 1)
    try:
        maze.restore(y, bytes(state))
    except ValueError:
        assert rest(maze) == rest(Maze(width, 4, 1))
        return
    sets, enclosing = [], []
    for x in range(width):
        mates = state[x // 4] >> x % 4 * 2
        sets.append(enclosing.pop() if mates & 1 else x)
        enclosing += sets[-1:] * (mates >> 1 & 1)
    assert oracle.checkpoint(sets) == bytes(state)
    assert rest(maze) == list(oracle.rows(width, 4, 1, first=y, sets=sets))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 5), "width"),
        ((2.5, 5), "width"),
        ((10**7, 5), "width"),
        ((5, 0), "height"),
        ((5, 5, -1), "seed"),
        ((5, 5, 2**32), "seed"),
        ((5, 5, 1, 1.5), "join"),
        ((5, 5, 1, 0.5, float("nan")), "drop"),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Maze(*arguments)


def test_show_reports_a_drawn_seed(capsys):
    maze = Maze(6, 3)
    maze.show("blocks")
    *lines, report = capsys.readouterr().out.splitlines()
    assert report == f"6x3 seed={maze.seed}" != str(Maze(6, 3))
    assert [[" #".index(tile) for tile in line] for line in lines] == oracle.maze_grid(
        6, 3, maze.seed
    )


@pytest.mark.parametrize("buffer", [bytes(9), "immutable", memoryview(bytes(9)), 9])
def test_only_a_writable_buffer_reaches_the_kernel(buffer):
    with pytest.raises(TypeError, match="writable"):
        Maze(8, 5, 1).step(buffer)
    with pytest.raises(TypeError, match="writable"):
        Maze(8, 5, 1, memory=buffer)


@pytest.mark.parametrize(
    ("row", "first", "path"), [(bytes(1), 0, None), (bytes(2), -1, None), (bytes(2), 0, bytes(3))]
)
def test_no_tile_is_laid_from_outside_a_buffer(row, first, path):
    with pytest.raises(ValueError, match="outside"):
        list(Tiles(Maze(8, 2, 1), path).lines([row, row], first, 17))


def test_no_pixel_is_painted_outside_a_buffer():
    with pytest.raises(ValueError, match="negative"):
        Painter(-5, 1)
    for sizes, out in (((3, 3, 3), 4), ((4, 4, 4), 99), ((3, 1, 3), 99)):
        with pytest.raises(ValueError, match="line"):
            list(Painter(3, 1).scan(map(bytearray, sizes), bytearray(out)))
    painted = []
    painter = Painter(3, 1, lambda loop: lambda *arguments: painted.append(arguments))
    with pytest.raises(TypeError):
        next(painter.scan(iter([bytearray(3)]), bytes(99)))
    assert not painted


@pytest.mark.parametrize("name", ["width", "row_bytes", "seed", "join", "drop", "recipe"])
def test_what_defines_a_maze_cannot_be_assigned(name):
    maze = Maze(8, 5, 1)
    with pytest.raises(AttributeError, match=f"{name} is fixed"):
        setattr(maze, name, 1)
    assert (str(maze), rest(maze)) == ("8x5 seed=1", list(oracle.rows(8, 5, 1)))


@pytest.mark.parametrize(("before", "after"), [(9, 4), (4, 9), (None, 4), (4, 4)])
def test_an_assigned_height_is_the_one_that_is_made(before, after):
    maze = Maze(8, before, 1)
    rows = [bytes(next(maze).bits) for _ in range(3)]
    with pytest.raises(ValueError, match="height must be a whole number from 4"):
        maze.height = 3
    maze.height = after
    assert rows + rest(maze) == list(oracle.rows(8, after, 1))
    with pytest.raises(ValueError, match="closed"):
        maze.height = 99


@pytest.mark.parametrize("braid", [0, 0.5])
def test_rows_that_are_kept_stay_right(braid):
    maze = Maze(6, 5, 1, braid=braid)
    assert type(maze) is Maze
    kept = list(maze)
    assert [(row.y, row.last) for row in kept] == [(y, y == 4) for y in range(5)]
    assert b"".join(row.bits for row in kept) == packed(generate(6, 5, 1, braid=braid))
    maze.rewind()
    reused = [(id(row), bytes(row.bits), row.y) for row in maze.reused_rows()]
    assert reused == [(reused[0][0], row.bits, row.y) for row in kept]


def test_solved_rows_that_are_kept_stay_right():
    kept = list(solved_rows(Maze(90, 200, 1)))  # in several bands
    assert [row.bits for row, _ in kept] == list(oracle.rows(90, 200, 1))
    cells = {(x, row.y) for row, path in kept for x in range(90) if x in path}
    assert cells == set(oracle.path(oracle.maze_grid(90, 200, 1), (0, 0), (89, 199)))


def test_a_row_that_was_resized_is_not_written_to():
    maze = Maze(20, 9, 1)
    next(maze.reused_rows()).bits[:] = b""
    for go_on in (maze.__next__, lambda: maze.step(bytearray(9))):
        with pytest.raises(ValueError, match=r"resized|smaller"):
            go_on()


def test_half_a_row_can_be_finished_in_any_way():
    whole, maze = rest(Maze(9000, 3, 3)), Maze(9000, 3, 3)
    one, other = bytearray(2250), bytearray(2250)
    assert maze.step(one) == 0 and next(maze).bits == whole[0]
    assert maze.step(one) == 0 and maze.step(other) == 1 and other == whole[1]
    assert maze.step(one) == 0
    one[:] = b"\xff" * 2250
    assert maze.step(one) == 1 and one == whole[2]


@pytest.mark.parametrize("size", [(1, 1), (7, 1), (1, 5), (37, 150)])
def test_tiles_come_line_by_line_with_the_ends_and_the_solution(size):
    maze, walls = Maze(*size, 5), oracle.maze_grid(*size, 5)
    next(maze)
    assert list(map(list, list(maze.tiles()))) == walls
    finish = (size[0] - 1, size[1] - 1)
    walls[0][1] = walls[-1][-2] = 2
    for y, x in oracle.path_tiles(oracle.path(oracle.maze_grid(*size, 5), (0, 0), finish)):
        walls[y][x] = 2
    walls[-2][-2], walls[1][1] = 4, 3
    assert list(map(list, maze.tiles(solution=True))) == walls
    assert next(Maze(3, seed=1).tiles(ends=True)) == bytes([1, 0, 1, 1, 1, 1, 1])
