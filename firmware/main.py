# eller: starts the maze server. `eller install` replaces a main.py that begins like this.
import eller_board
from eller.board import run

run(eller_board.__dict__)
