"""The table of the modes. Each has a file of the same name in modes/."""

# Each mode's name, and whether it needs a player. The mode button goes through them in this order.
_TABLE = (("scroll", False), ("puzzle", False), ("play", True), ("descent", True))

MODES = tuple(name for name, _ in _TABLE)
SLIDE_SHOW = tuple(name for name, needs_player in _TABLE if not needs_player)  # with no buttons
LAST_LEVEL = 99  # of play
LAST_LEVEL_BYTES = 51 * 151
