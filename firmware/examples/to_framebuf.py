"""Draws a solved maze into a framebuf. Most display drivers are one, so use yours in its place."""

import framebuf

from eller import Maze

display = framebuf.FrameBuffer(bytearray(128 * 64 // 8), 128, 64, framebuf.MONO_VLSB)
Maze(15, 7, seed=7).draw(display, solution=True)
