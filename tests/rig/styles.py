"""The styles in which other people's programs draw a maze as text."""

from .drawings import DOUBLE, HEAVY, LIGHT, ROUND, boxed, ruled, solid, underscored

NO_POSTS = "+---|+++|+++|+++"
# Each takes the tiles, and a cell's width and height if it has any use for them.
STYLES = {
    "plus": lambda t, w, h: ruled(t, width=w, height=h),
    "micromouse": lambda t, w, h: ruled(t, "o" * 16, 3),
    "dots": lambda t, w, h: ruled(t, "." * 16, w),
    "basic": lambda t, w, h: ruled(t, ":" * 16, 2, upright="I").replace(
        ":", ".", len(t[0]) // 2 + 1
    ),
    "no posts": lambda t, w, h: ruled(t, NO_POSTS, w, h),
    "only strokes": lambda t, w, h: ruled(t, " ---|---|---|---", w),
    "blank posts": lambda t, w, h: ruled(t, " " * 16, 3),
    "colons": lambda t, w, h: ruled(t, width=w, upright=":"),
    "light": lambda t, w, h: boxed(t, LIGHT, w, h),
    "heavy": lambda t, w, h: boxed(t, HEAVY, w, h),
    "double": lambda t, w, h: boxed(t, DOUBLE, w, h),
    "round": lambda t, w, h: boxed(t, ROUND, w, h),
    "compact": lambda t, w, h: "".join(boxed(t, LIGHT, w - 1).splitlines(True)[::2]),
    "underscores": lambda t, w, h: underscored(t),
    "spaced underscores": lambda t, w, h: underscored(t, " ", w),
    "dotted underscores": lambda t, w, h: underscored(t, ".", w),
    "hashes": lambda t, w, h: solid(t),
    "wide hashes": lambda t, w, h: solid(t, width=w, height=h),
    "letters": lambda t, w, h: solid(t, "XW@%*T"[w], " ."[h % 2]),
    "doubled": lambda t, w, h: solid(t, "██", "  "),
    "brackets": lambda t, w, h: solid(t, "[]", "  "),
    "spaced": lambda t, w, h: solid(t, "# ", ". " if h % 2 else "  "),
    "emoji": lambda t, w, h: solid(t, "⬛", "⬜"),
    "crosses": lambda t, w, h: solid(t, "\N{BOX DRAWINGS LIGHT DIAGONAL CROSS}"),
    "digits": lambda t, w, h: solid(t, "1", "0"),
}


def drawn(style, tiles, dice):
    return STYLES[style](tiles, dice.randint(1, 5), dice.randint(1, 3))
