"""What the two games share: a player, the ways to steer, hints and cards."""

from ...compat import Cell, Iterable, Iterator, Sequence, const
from ...draw.pixels import Painter
from ...draw.tiles import FINISH, PATH, START
from ...grid import STEPS, Grid
from ...server.part import DIRECTIONS
from .. import load_briefly
from ..canvas import Canvas
from ..panels import FAINT
from ..settings import Settings
from ..store import read_records
from ..view import View
from .base import BaseMode

RUN_MS = const(60)  # for each cell of a corridor
HINT_STEPS = const(6)
_SMALLEST_CELL = const(5)  # pixels, for a player that stands clear of the walls


class Walk(BaseMode):
    """A game provides `grid`, and the methods that raise NotImplementedError here."""

    PAUSE_SHOWS = "pause"  # the word for that button on the title card
    grid: Grid
    steps = 0  # that the player has taken

    def __init__(self, canvas: Canvas, settings: Settings) -> None:
        super().__init__(canvas, settings)
        self.records = read_records()
        self.view: View | None = None  # while the maze is showing

    def begin(self, x: int, y: int, steps: int = 0) -> None:
        self.x, self.y, self.steps = x, y, steps
        self.over = self.running = self.has_moved = False
        self._facing = -1  # an index into STEPS, while two buttons do the steering
        self._hinted: list[Cell] = []
        self.show_card(self.title())

    def show_card(self, card: Sequence[str] | None, kind: str = "title") -> None:
        """Make the game wait behind this text until a key is pressed. None takes it away.

        `kind` names the function in cards.py that draws it.
        """
        self.card, self._card_kind, self.steering = card, kind, not card
        self.redraw()
        board = self.settings.board
        if not card and self._facing < 0 and "BUTTONS" in board and "JOYSTICK" not in board:
            self._facing = self._next_way(0)  # so that the player sees where a run would go

    def painter(self) -> Painter:
        return Painter(max(_SMALLEST_CELL, self.settings["cell"]), self.settings["wall"])

    def colours(self) -> tuple[int, ...]:
        """With one colour, the trail is faint so that the player stands out."""
        colours = self.settings.colours()
        return colours if self.settings.colour else colours[:PATH] + (FAINT,) + colours[PATH + 1 :]

    def act(self, action: str) -> bool:
        if self.card:
            if self.over:
                self.go_on()
            else:
                self.show_card(None)
        elif action in ("pause", "help"):
            self.show_card(self.title())
        elif action in DIRECTIONS:
            self.running = False
            self._move(DIRECTIONS.index(action))
        elif action == "pick" or (action == "run" and self._facing < 0):
            self._face(self._next_way(self._facing))
            self.running = action == "run"
        elif action == "run":
            self.running = True
        elif action in ("hint", "next"):
            before, self._hinted = self._hinted, []
            for cell in self.hint_path():
                if len(self._hinted) > HINT_STEPS:
                    break
                self._hinted.append(cell)
            self.refresh(before + self._hinted)
        return True

    def draw(self) -> Iterator[int]:
        while True:
            self.view, self._stale = None, False
            self.canvas.clear()
            for wait in self._draw_card() if self.card else self._draw_game():
                yield wait
                if self._stale:
                    break

    def redraw(self) -> None:
        self.view, self._stale = None, True

    def refresh(self, cells: Sequence[Cell]) -> None:
        """Draw again only what is in these cells."""
        view = self.view
        if view:
            cells = [cell for cell in cells if view.shows(*cell)]
            for y in {y for _, y in cells}:
                view.paint(y)
            self.draw_marks(view)
            for x, y in cells:
                view.mark_dirty(x, y)

    def draw_marks(self, view: View) -> None:
        cell = view.painter.cell
        small = max(1, cell // 3) | cell & 1
        for x, y in self._hinted[1:]:
            view.dot(x, y, small, START)
        size = cell - 2
        if self._facing >= 0:  # The player shrinks, so that the pointer stands out.
            view.dot(self.x, self.y, small, FINISH, *STEPS[self._facing])
            size = cell - 2 * max(1, cell // 5)
        view.dot(self.x, self.y, size, START)

    def can_go(self, way: int) -> bool:
        return self.grid.can_move(self.x, self.y, *STEPS[way])

    def leave_trail(self, dx: int, dy: int) -> None:
        """Called before each step."""

    def title(self) -> Sequence[str]:
        raise NotImplementedError

    def lay_out(self) -> View:
        raise NotImplementedError

    def hint_path(self) -> Iterable[Cell]:
        """Return the way on from the player's cell."""
        raise NotImplementedError

    def moved(self) -> None:
        raise NotImplementedError

    def pass_time(self) -> int:
        """Return the milliseconds until the next call, which may come sooner."""
        raise NotImplementedError

    def go_on(self) -> None:
        """Start again after the game is over."""
        raise NotImplementedError

    def _draw_card(self) -> Iterator[int]:
        steps: Iterator[int] = getattr(load_briefly("cards"), self._card_kind)(self, self.card)
        return steps

    def _draw_game(self) -> Iterator[int]:
        view, steps = self.lay_out(), self.steps
        yield from view.paint_all()
        if self._stale or steps != self.steps:  # The player has moved meanwhile.
            return
        self.view = view
        self.draw_marks(view)
        self.canvas.mark_all_dirty()
        yield 1
        while True:
            if self.running:
                self._run_on()
            yield self.pass_time() if self.view else 1

    def _move(self, way: int, facing: bool = False) -> None:
        if not self.can_go(way):
            self.running = False
            return
        changed = [(self.x, self.y)] + self._hinted
        self.leave_trail(*STEPS[way])
        self.x, self.y = self.x + STEPS[way][0], self.y + STEPS[way][1]
        self.steps += 1
        self.has_moved = True
        way_back = (way + 2) % 4
        self._facing = self._next_way(way_back) if facing else -1
        if self._hinted[1:2] == [(self.x, self.y)]:  # The player is following the hint.
            changed, self._hinted = changed[:1], self._hinted[1:]
        else:
            self._hinted = []
        self.refresh(changed + [(self.x, self.y)])
        self.moved()

    def _run_on(self) -> None:
        """Take one step of a run, which ends at a junction or a dead end."""
        self._move(self._facing, facing=True)
        self.running = self.running and sum(map(self.can_go, range(4))) == 2

    def _next_way(self, after: int) -> int:
        for turn in range(1, 5):
            if self.can_go((after + turn) % 4):
                return (after + turn) % 4
        return -1

    def _face(self, way: int) -> None:
        self._facing = way
        self.refresh([(self.x, self.y)])
