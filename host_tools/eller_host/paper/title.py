"""A title that stays text in the PDF: in the built-in font, or in the user's."""

import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream

from ..errors import Advice, EllerError, missing_package
from ..files import PathLike
from .pages import BOLD, Pages

if TYPE_CHECKING:
    from .shaping import Cluster

_MOST_LETTERS = 100  # a PDF's table from glyphs back to text holds this many
_MOST_NAMED = 8
_BUILT_IN_LETTERS = "cp1252"
_NOT_ON_ONE_LINE = ("Cc", "Cs", "Zl", "Zp")
_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
_FONT_NAME = "Title"
_TO_UNICODE = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CMapName /Title def /CMapType 2 def 1 begincodespacerange <00> <FF> endcodespacerange
{count} beginbfchar {pairs} endbfchar
endcmap CMapName currentdict /CMap defineresource pop end end"""


def _named(letters: Iterable[str]) -> str:
    names = [f"U+{ord(c):04X} {unicodedata.name(c, '')}".strip() for c in dict.fromkeys(letters)]
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _is_control(letter: str) -> bool:
    return (
        unicodedata.category(letter) in _NOT_ON_ONE_LINE
        or unicodedata.bidirectional(letter) in _DIRECTION_CONTROLS
    )


def _embed(document: Any, clusters: "list[Cluster]", em: int) -> None:
    """Embed `clusters` as a Type 3 font, since reportlab itself cannot embed OpenType."""

    def stream(content: str) -> Any:
        return document.Reference(PDFStream(content=content))

    glyphs = {
        f"g{code}": stream(f"{one.width} 0 d0\n{one.outline}{' f' if one.outline else ''}")
        for code, one in enumerate(clusters)
    }
    pairs = " ".join(
        f"<{code:02X}> <{one.text.encode('utf-16-be').hex()}>" for code, one in enumerate(clusters)
    )
    names = PDFArray([0, *(f"/{name}" for name in glyphs)])
    font = {
        "Type": "/Font",
        "Subtype": "/Type3",
        "FontBBox": PDFArray([-em, -em, em + max(one.width for one in clusters), 2 * em]),
        "FontMatrix": PDFArray([1 / em, 0, 0, 1 / em, 0, 0]),
        "CharProcs": PDFDictionary(glyphs),
        "Encoding": PDFDictionary({"Type": "/Encoding", "Differences": names}),
        "FirstChar": 0,
        "LastChar": len(clusters) - 1,
        "Widths": PDFArray([one.width for one in clusters]),
        "ToUnicode": stream(_TO_UNICODE.format(count=len(clusters), pairs=pairs)),
    }
    document.idToObject["BasicFonts"].dict[_FONT_NAME] = document.Reference(PDFDictionary(font))


class Title:
    """A book's title. The constructor refuses any `text` that `font` could not print correctly."""

    def __init__(self, text: str, font: PathLike | None) -> None:
        if not isinstance(text, str):
            raise EllerError('a title is a string: for none, give ""')
        self.text = text = unicodedata.normalize("NFC", text).strip()
        self._clusters: list[Cluster] = []
        self._embedded_in: Pages | None = None
        if len(text) > _MOST_LETTERS:
            raise EllerError(f"a title has at most {_MOST_LETTERS} characters, not {len(text):,}")
        if controls := _named(filter(_is_control, text)):
            raise EllerError(f"a title is one line of plain text, so it cannot have {controls}")
        if font is None:
            if lacking := _named(c for c in text if not c.encode(_BUILT_IN_LETTERS, "ignore")):
                raise EllerError(f"the built-in font lacks {lacking}", Advice.GIVE_A_FONT)
            return
        try:
            from . import shaping  # only now, as its packages are slow to load and may be missing
        except ImportError as error:
            raise EllerError(f"cannot use the font {font}: {missing_package(error)}") from None

        self._clusters, self._em = shaping.shape(text, font), shaping.EM
        if lacking := _named("".join(one.lacking for one in self._clusters)):
            raise EllerError(f"the font {font} lacks {lacking}")

    def draw(self, pages: Pages, y: float, points: float, room: float) -> None:
        """Draw it in the middle of the page, as `Pages.text` would."""
        if not self._clusters:
            pages.text(self.text, pages.width / 2, y, points, room, BOLD)
            return
        if self._embedded_in is not pages:
            _embed(pages.canvas._doc, self._clusters, self._em)  # type: ignore[attr-defined]
            self._embedded_in = pages
        ems = sum(one.width for one in self._clusters) / self._em
        points = min(points, room * mm / (ems or 1))
        place = f"{(pages.width * mm - ems * points) / 2:.2f} {(pages.height - y) * mm:.2f}"
        codes = bytes(range(len(self._clusters))).hex()
        pages.canvas.addLiteral(f"q BT /{_FONT_NAME} {points:.3f} Tf {place} Td <{codes}> Tj ET Q")
