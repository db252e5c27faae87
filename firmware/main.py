# eller: starts the maze server. `eller install` replaces a main.py that begins like this.
import gc

print("eller: starting")
gc.threshold(4096)  # collecting while the code loads packs it low, leaving the rest in one piece

import eller_board  # type: ignore[import-not-found]  # the board file

from eller.board import run

run(eller_board.__dict__)
