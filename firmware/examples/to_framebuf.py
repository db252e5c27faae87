"""Draws a maze into a framebuf. Most display drivers are one, so pass yours to draw()."""

import framebuf

from eller import Maze


def draw(display: framebuf.FrameBuffer, maze: Maze, pitch: int) -> None:
    display.hline(0, 0, maze.width * pitch + 1, 1)
    for row in maze:
        top = row.y * pitch
        display.vline(0, top, pitch + 1, 1)
        for x in range(maze.width):
            if row.wall_east(x):
                display.vline((x + 1) * pitch, top, pitch + 1, 1)
            if row.wall_south(x):
                display.hline(x * pitch, top + pitch, pitch + 1, 1)


display = framebuf.FrameBuffer(bytearray(128 * 64 // 8), 128, 64, framebuf.MONO_VLSB)
draw(display, Maze(15, 7, seed=7), 8)
