"""What every mode has."""

from ...compat import Any, Iterator, Sequence
from ...draw.pixels import Painter
from ..canvas import Canvas
from ..settings import Settings


class BaseMode:
    """Its str() says what is showing. The canvas may be turned between one `draw` and the next."""

    DWELLS = 1  # On a board with no buttons, each step stays for this many times DWELL.
    steering = False  # whether a player is walking
    has_moved = False  # whether the player has taken a step since the game was entered or begun
    over = False  # whether the game has ended
    card: Sequence[str] | None = None  # text that a game waits behind

    def __init__(self, canvas: Canvas, settings: Settings) -> None:
        self.canvas = canvas
        self.settings = settings

    def new(self, options: dict[str, Any] | None) -> None:
        """Start on a maze. `options` are arguments for a Maze, or None on entering the mode."""

    def step(self) -> bool:
        """Show more of the maze at the next `draw`, or return False if there is no more."""
        return False

    def act(self, action: str) -> bool:
        """Carry out a button's action, and return whether it meant anything here."""
        return False

    def draw(self) -> Iterator[int]:
        """Draw on a blank canvas. Yield 0 until the first picture is whole, then times to wait."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Note that the canvas has been cleared."""

    def save_records(self) -> None:
        """Save what the player has reached, as the game may be about to end."""

    def colours(self) -> tuple[int, ...]:
        return self.settings.colours()

    def painter(self) -> Painter:
        return Painter(self.settings["cell"], self.settings["wall"])
