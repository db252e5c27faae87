# eller: starts the maze server. `eller install` replaces a main.py that begins like this.
import gc

print("eller: starting")
gc.threshold(4096)  # Collecting often while the code loads leaves the free heap in one piece.

from eller.board import run

run()
