"""What a panel must show, for the tests on the emulator and on the simulator alike."""

from itertools import pairwise

import numpy as np

from eller_host import generate, solve

from . import oracle

WAYS = {(0, -1): "up", (1, 0): "right", (0, 1): "down", (-1, 0): "left"}
ARROW_KEYS = dict(zip(WAYS, (b"\x1b[A", b"\x1b[C", b"\x1b[B", b"\x1b[D"), strict=True))


def assert_scrolled_maze(screen, lines):
    """Some lines on, the pixels are those of the maze of the seed, from where it has got to."""
    before = screen.panel.scrolled
    if screen.degrees % 180 or screen.panel.chip == "SH1107":  # it is repainted
        screen.redrawn_twice()
    else:
        screen.pico.until(lambda: screen.panel.scrolled >= before + lines, 60)
    assert "paused" in screen.pico.type("pause")
    screen.settle()
    _, width, _, seed, _ = screen.showing()
    seen, whole = screen.codes(), screen.enlarge(oracle.maze_grid(width, 200, seed))
    tops = [top for top in range(600) if np.array_equal(seen, whole[top : top + len(seen)])]
    assert tops and tops[0] >= (screen.panel.scrolled - before or 1)
    screen.pico.type("pause")


def assert_puzzle(screen):
    screen.redrawn()
    _, width, height, seed, _ = screen.showing()
    rows, columns = screen.picture().shape[:2]
    pitch = screen.cell + screen.wall
    assert (width, height) == ((columns - screen.wall) // pitch, (rows - screen.wall) // pitch)
    expected = screen.enlarge(oracle.maze_grid(width, height, seed))
    spare = rows - len(expected)
    assert np.array_equal(
        screen.codes(), np.pad(expected, ((spare // 2, spare - spare // 2), (0, 0)))
    )


def assert_matrix_puzzle(screen):
    _, width, height, seed, _ = screen.showing()
    lit = screen.picture().any(2)
    assert lit.shape == (2 * height + 2, 2 * width + 2) and not (lit[-1].any() or lit[:, -1].any())
    assert lit[:-1, :-1].tolist() == oracle.maze_grid(width, height, seed)


def read_maze(screen):
    """From the pixels alone: its size, then its walls."""
    lit = screen.codes() == 1
    ys, xs = np.nonzero(lit)
    lit = lit[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    pitch = next(n for n in range(4, 99) if lit[::n, ::n].all())  # that of the posts
    screen.cell, (height, width) = pitch - screen.wall, (side // pitch for side in lit.shape)
    walls = (screen.tiles(width, height) == 1).astype(int)
    walls[1::2, 1::2] = 0
    return walls.tolist(), (width - 1, height - 1)


def assert_level_1_is_won_by_joystick_and_outlasts_the_power(screen):
    pins = screen.wiring["JOYSTICK"]
    screen.settle(0.2)
    screen.hold([pins["up"]])  # past the card
    screen.settle(0.2)
    walls, finish = read_maze(screen)
    before = screen.codes()
    screen.hold([pins["up"]])
    screen.hold([pins["left"]])
    assert np.array_equal(screen.codes(), before)

    path = oracle.path(walls, (0, 0), finish)
    for (x, y), (next_x, next_y) in pairwise(path):
        shut = [step for step in WAYS if walls[2 * y + 1 + step[1]][2 * x + 1 + step[0]]]
        for step in shut[:1]:
            screen.hold([pins[WAYS[step]]])
        if (next_x, next_y) == finish:
            assert (screen.codes() != before).sum() > len(path) * screen.cell  # the trail
        sent = screen.sent
        screen.hold([pins[WAYS[next_x - x, next_y - y]]], rest=0.06)
        assert (next_x, next_y) == finish or 0 < screen.sent - sent < before.size / 3
    assert f"level 1 finished, {len(path) - 1} steps" in screen.pico.type("info")

    screen.pico.reset()
    screen.pico.run(0.05)
    assert "level 2 at 0,0" in screen.pico.boot().type("info")


def solution(level):
    width, height = 4 + 2 * level, 3 + 3 * level // 2
    return list(solve(generate(width, height, level)).cells())


def walk(screen, level, steps=None):
    """Begin a level, and follow its solution with the arrow keys. Return the cells walked."""
    path = solution(level)[: steps and steps + 1]
    for words in (f"level {level}", "up"):  # and past the card
        screen.pico.type(words)
    for (x, y), (next_x, next_y) in pairwise(path):
        screen.pico.usb.sent += ARROW_KEYS[next_x - x, next_y - y]
    screen.pico.type("info")
    return path
