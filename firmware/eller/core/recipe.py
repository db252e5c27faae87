"""Seed, join and drop: with its size, all that defines a maze."""

import os
from collections import namedtuple

from ..compat import Any, const, ticks_ms

STEPS = const(256)  # A probability is a whole number of 256ths.
MAX_SEED = (1 << 32) - 1
JOIN = 150 / STEPS  # This and the next are for a maze that is not winding.
DROP = 100 / STEPS

_MOST_WINDING_CELLS = 10**11  # by default. A window on a larger one could be slow, or be refused.
_EVEN_JOIN = const(154)  # With no excess, this makes half the passages horizontal.
_MAX_EXCESS = const(40)


class Recipe(namedtuple("Recipe", ("seed", "join", "drop"))):
    seed: int
    join: float
    drop: float

    def numbers(self) -> tuple[int, int, int]:
        """Return it as the kernel, the wire and the file hold it: join and drop in 256ths."""
        return self.seed, int(self.join * STEPS), int(self.drop * STEPS)

    def words(self, width: int, height: int | None) -> list[str]:
        """Return the fewest words that a person could type for it, in a maze of this size."""
        seed = f"seed={self.seed}"
        for winding, words in ((None, []), (False, ["no-winding"]), (True, ["winding"])):
            if (self.join, self.drop) == chances(width, height, winding):
                return [seed] + words
        join = [] if self.join == JOIN else [f"join={self.join:.3f}"]
        drop = [] if self.drop == DROP else [f"drop={self.drop:.3f}"]
        return [seed] + join + drop


def checked(
    seed: int | str | None = None, join: float | None = None, drop: float | None = None
) -> Recipe:
    """Return a recipe that the kernel can take. With no seed, a random one is chosen."""
    if seed is None:
        # The clock tells mazes apart where the noise source is dead, as in emulators.
        seed = int.from_bytes(os.urandom(4), "little") ^ (ticks_ms() & 0xFFFFFF)
    elif isinstance(seed, str):
        from .words import seed_of  # Until it is needed, its room is left for wider mazes.

        seed = seed_of(seed)
    join, drop = JOIN if join is None else join, DROP if drop is None else drop
    return Recipe(whole("seed", seed, 0, MAX_SEED), chance("join", join), chance("drop", drop))


def chances(width: int, height: int | None, winding: bool | None = None) -> tuple[float, float]:
    """Return join and drop. Winding ones, the default, make solutions cross the middle.

    Seeds rely on this, so it never changes. It uses integers because a Pico's floats are imprecise.
    docs/algorithm.md explains the numbers.
    """
    if winding is None:
        winding = height is None or width * height <= _MOST_WINDING_CELLS
    if not winding:
        return JOIN, DROP
    side = min(width, height or width)
    # Their sum's excess over 256 is 260 / (side * side * width) ** (1 / 4), rounded.
    excess = 0
    while excess < _MAX_EXCESS and (2 * excess + 1) ** 4 * side * side * width <= 520**4:
        excess += 1
    join = _EVEN_JOIN + excess // 2
    return join / STEPS, (STEPS + excess - join) / STEPS


def from_numbers(seed: int, join: int, drop: int) -> Recipe:
    """The reverse of `Recipe.numbers`."""
    join, drop = whole("join", join, 0, STEPS), whole("drop", drop, 0, STEPS)
    return checked(seed, join / STEPS, drop / STEPS)


def whole(name: str, value: Any, least: int, most: int) -> int:
    if hasattr(value, "__index__"):  # such as NumPy's integers
        value = value.__index__()
    if isinstance(value, int) and least <= value <= most:
        return value
    raise ValueError(f"{name} must be a whole number from {least} to {most}")


def chance(name: str, value: Any) -> float:
    if hasattr(value, "__float__"):
        value = float(value)
    if isinstance(value, (int, float)) and 0 <= value <= 1:
        return int(value * STEPS + 0.5) / STEPS
    raise ValueError(f"{name} must be a number from 0 to 1")
