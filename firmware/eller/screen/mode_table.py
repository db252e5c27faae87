"""The table of the modes. Each has a file of the same name in modes/."""

MODES = ("scroll", "puzzle", "play", "descent")  # in the order that the mode button takes them
SLIDE_SHOW = ("scroll", "puzzle")  # those that need no player, for a board with no buttons
LAST_LEVEL = 99  # of play
LAST_LEVEL_BYTES = 51 * 151
