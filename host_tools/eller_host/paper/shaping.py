"""Sets a line of text in any script as outlines, with HarfBuzz and the bidirectional algorithm."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]
from bidi import algorithm, get_display  # type: ignore[import-untyped]

from ..errors import EllerError
from ..files import PathLike

EM = 1000  # the units of the outlines

# By class of direction. The algorithm would drop joiners, which shaping needs, and fail on
# letters newer than Python's tables. An accent goes with the letter before it, and * with either.
_STAND_INS = {"BN": "\N{COMBINING GRAVE ACCENT}", "": "*"}
_INVISIBLE = "ZCM"  # the kinds of character that may have no outline: spaces, joiners, selectors


class Cluster(NamedTuple):
    """Letters that are drawn as one, such as a ligature, or a letter with its accents."""

    text: str  # from left to right, like the glyphs: PDF readers turn it back
    width: int
    outline: str  # as PDF's path operators
    lacking: str  # those of its letters that the font cannot draw


class _Pen:
    """Collects a glyph's outline. The names of its methods are set by HarfBuzz."""

    def __init__(self) -> None:
        self.steps: list[str] = []
        self.origin = self._at = (0.0, 0.0)

    def _add(self, operator: str, *points: tuple[float, float]) -> None:
        numbers = (f"{x + self.origin[0]:.1f} {y + self.origin[1]:.1f}" for x, y in points)
        self.steps.append(" ".join((*numbers, operator)))
        self._at = points[-1]

    def moveTo(self, point: tuple[float, float]) -> None:
        self._add("m", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._add("l", point)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add("c", *points)

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        """Add a quadratic curve as a cubic one, which is all that PDF has."""
        pulled = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._at, end))
        self._add("c", *pulled, end)

    def closePath(self) -> None:
        self.steps.append("h")


def _open_font(path: PathLike) -> Any:
    if not os.path.isfile(path):
        raise EllerError(f"there is no font file {path}")
    with open(path, "rb"):  # HarfBuzz would not say why it cannot
        face = hb.Face(hb.Blob.from_file_path(os.fspath(path))) if os.path.getsize(path) else None
    if face is None or not face.glyph_count or not len(face.unicodes):
        raise EllerError(f"{path} is not a font that eller can read: give a .ttf, .otf or .ttc")
    font = hb.Font(face)
    font.scale = (EM, EM)
    return font


def _without_mirrors(letters: Iterable[str]) -> list[str]:
    return ["|" if unicodedata.mirrored(letter) else letter for letter in letters]


def _left_to_right(text: str) -> list[tuple[int, int]]:
    """Return each letter's index and level in the page's order. Odd levels run leftwards."""
    text = "".join(_STAND_INS.get(unicodedata.bidirectional(letter), letter) for letter in text)
    state = algorithm.get_empty_storage()
    state["base_level"] = algorithm.get_base_level(text)
    state["base_dir"] = "LR"[state["base_level"]]
    algorithm.get_embedding_levels(text, state)
    for index, letter in enumerate(state["chars"]):
        letter["index"] = index
    for stage in (
        algorithm.explicit_embed_and_overrides,
        algorithm.resolve_weak_types,
        algorithm.resolve_neutral_types,
        algorithm.resolve_implicit_levels,
        algorithm.reorder_resolved_levels,
    ):
        stage(state, False)
    # These stages give levels but do not pair brackets. get_display pairs them but gives no levels.
    if _without_mirrors(c["ch"] for c in state["chars"]) != _without_mirrors(get_display(text)):
        raise EllerError("the title's brackets mix two directions of writing: leave them out")
    return [(letter["index"], letter["level"]) for letter in state["chars"]]


def _scripts(text: str) -> list[str | None]:
    """Return each letter's script. Spaces, digits and accents go with the letter before."""
    scripts: list[str | None] = []
    for letter in text:
        buffer = hb.Buffer()
        buffer.add_str(letter)
        buffer.guess_segment_properties()
        scripts.append(buffer.script or (scripts[-1] if scripts else None))
    return scripts


def _shape_run(font: Any, text: str, run: range, leftwards: bool) -> Iterator[Cluster]:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(letter) for letter in text], run.start, len(run))
    buffer.direction = "rtl" if leftwards else "ltr"
    buffer.guess_segment_properties()
    hb.shape(font, buffer)
    glyphs = list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))
    starts = {glyph.cluster for glyph, _ in glyphs} | {run.stop}
    for first, some in groupby(glyphs, lambda pair: pair[0].cluster):
        letters = text[first : min(start for start in starts if start > first)]
        pen, width, lacking = _Pen(), 0, ""
        for glyph, place in some:
            pen.origin = width + place.x_offset, place.y_offset
            font.draw_glyph_with_pen(glyph.codepoint, pen)
            width += place.x_advance
            if not glyph.codepoint:
                lacking = "".join(c for c in letters if not font.get_nominal_glyph(ord(c)))
        if not (pen.steps or lacking):  # as in a font of bitmaps, or a damaged one
            lacking = "".join(c for c in letters if unicodedata.category(c)[0] not in _INVISIBLE)
        yield Cluster(letters[::-1] if leftwards else letters, width, "\n".join(pen.steps), lacking)


def shape(text: str, font_path: PathLike) -> list[Cluster]:
    """Return the clusters of `text` in the font at `font_path`, from left to right."""
    font, scripts = _open_font(font_path), _scripts(text)
    clusters: list[Cluster] = []
    for (level, _), run in groupby(_left_to_right(text), lambda at: (at[1], scripts[at[0]])):
        indexes = [index for index, _ in run]
        clusters += _shape_run(font, text, range(min(indexes), max(indexes) + 1), level % 2 == 1)
    return clusters
