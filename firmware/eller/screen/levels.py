"""Which level is played, what its cards say, and what is kept of it in flash.

A `walk` is a dict of the numbers in _LIMITS: a level's maze, and how far the player has got. The
trail is not among them, as in a perfect maze it is the only path from the start to the player.
Level N is always the maze of seed N, so that its times can be compared. Other mazes of its size
are not `ranked`.
"""

from ..compat import Any, const
from ..core.recipe import MAX_SEED, STEPS, from_numbers, whole
from ..maze import Maze
from .mode_table import LAST_LEVEL
from .store import Store

_MOST = const(1 << 29)
_LIMITS = {
    "level": LAST_LEVEL,
    "ranked": 1,
    "seed": MAX_SEED,
    "join": STEPS,
    "drop": STEPS,
    "x": _MOST,
    "y": _MOST,
    "steps": _MOST,
    "ms": _MOST,
}
_LONG_WALK = const(20)  # steps
_NOT_RANKED = "does not count"
_MINUTE_MS = const(60_000)
_HOUR_MS = const(3_600_000)


def choose(options: dict[str, Any] | None, usual_level: int) -> dict[str, int]:
    """Return the walk that a mode's `new` is asked for.

    With no `options` it is the saved one, if there is any. With `level` and `resume`, it is the
    saved one if that is of this level. Other options are arguments for a Maze.
    """
    recipe = dict(options or {})
    is_ranked = options is None or "level" in recipe
    level = whole("the level", recipe.pop("level", usual_level), 1, LAST_LEVEL)
    if recipe.pop("resume", options is None):
        saved = _store().values
        if saved and (options is None or (saved["ranked"] and saved["level"] == level)):
            return saved
    if is_ranked:
        recipe["seed"] = level
    walk = {"level": level, "ranked": int(is_ranked)}
    walk.update(zip(("seed", "join", "drop"), Maze(*_size(level), **recipe).recipe.numbers()))
    walk.update(x=0, y=0, steps=0, ms=0)
    return walk


def maze_of(walk: dict[str, int]) -> Maze:
    width, height = _size(walk["level"])
    return Maze(width, height, *from_numbers(walk["seed"], walk["join"], walk["drop"]))


def save(walk: dict[str, int]) -> None:
    """Only one is kept, so a short walk does not take the place of a longer one."""
    store = _store()
    if walk["steps"] >= min(store.values.get("steps", 0), _LONG_WALK):
        store.values = walk
        store.save()


def forget(walk: dict[str, int]) -> None:
    """Forget the saved walk, if it is in the same maze as `walk`."""
    store = _store()
    if all(store.values.get(name) == walk[name] for name in ("level", "seed", "join", "drop")):
        store.values = {}
        store.save()


def title(walk: dict[str, int], records: Store) -> list[str]:
    best, steps = records.values.get(f"best {walk['level']}"), walk["steps"]
    record = f"best {_duration(best)}" if best else ""
    lines = [f"Level {walk['level']}", str(maze_of(walk))]
    lines += [record if walk["ranked"] else _NOT_RANKED, f"{steps} steps in" if steps else ""]
    return lines + sorted({records.note, _store().note})


def win(walk: dict[str, int], records: Store) -> list[str]:
    """Bring the records up to date, and return the card that says how it went."""
    level, ms, verdict = walk["level"], max(1, walk["ms"]), _NOT_RANKED
    if walk["ranked"]:
        best = records.values.get(f"best {level}", 0)
        verdict = f"best {_duration(best)}" if 0 < best <= ms else "best yet!"
        records.values[f"best {level}"] = min(ms, best or ms)
        records.values["level"] = min(max(records.values.get("level", 1), level + 1), LAST_LEVEL)
        records.save()
        verdict = records.note or verdict
    saved = _store().values
    if saved and (saved["level"], saved["ranked"]) <= (level, walk["ranked"]):
        forget(saved)  # The player has got past it.
    return [f"Level {level} done", f"{walk['steps']} steps", _duration(ms), verdict]


def ending(records: Store) -> list[str]:
    times = [ms for name, ms in records.values.items() if name.startswith("best")]
    return ["The end", f"{len(times)} of {LAST_LEVEL} won", "in " + _duration(sum(times))]


def _size(level: int) -> tuple[int, int]:
    return 4 + 2 * level, 3 + 3 * level // 2


def _store() -> Store:
    """Its values are the saved walk. They are empty if there is none or its file is corrupt."""
    store = Store("eller_walk.json", _check)
    if walk := store.values:
        is_whole = all(name in walk for name in _LIMITS) and walk["level"]
        width, height = _size(walk.get("level", 0))
        if not (is_whole and walk["x"] < width and walk["y"] < height):
            store.reject()
    return store


def _check(name: str, value: Any) -> None:
    whole(name, value, 0, _LIMITS.get(name, _MOST))


def _duration(ms: int) -> str:
    if ms >= _HOUR_MS:
        return f"{ms // _HOUR_MS}h {ms // _MINUTE_MS % 60}m"
    if ms >= _MINUTE_MS:
        return f"{ms // _MINUTE_MS}m {ms // 1000 % 60}s"
    return f"{ms // 1000}.{ms // 100 % 10}s"
