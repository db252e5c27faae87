"""Makes a book of puzzles."""

from eller.core.recipe import checked, whole

from ..analysis.difficulty import MOST_CELLS
from ..drawing.lengths import paper_size
from ..errors import EllerError
from ..files import PathLike, replacing, require_free
from ..model import whole_numbers
from ..progress import SILENT, Reporter
from .puzzles import Shape, rising_puzzles

COUNT = 20
SMALLEST, LARGEST = (10, 10), (40, 50)

_MOST_PUZZLES = 500
_MOST_PER_PAGE = 12
_SHORTEST_SIDE = 3


def _shapes(smallest: Shape | None, largest: Shape | None) -> tuple[Shape, Shape]:
    """Return the first and the last size. A default gives way to a size that was given."""
    small = whole_numbers("a size", SMALLEST if smallest is None else smallest, 2)
    large = whole_numbers("a size", LARGEST if largest is None else largest, 2)
    if smallest is None:
        small = tuple(map(min, small, large))
    if largest is None:
        large = tuple(map(max, small, large))
    if min(*small, *large) < _SHORTEST_SIDE or large[0] * large[1] > MOST_CELLS:
        raise EllerError(
            f"a book's mazes have at least {_SHORTEST_SIDE} cells a side, "
            f"and at most {MOST_CELLS:,} in all"
        )
    if small[0] > large[0] or small[1] > large[1]:
        sizes = "{}x{} to {}x{}".format(*small, *large)
        raise EllerError(f"a book's mazes grow, so it cannot go from {sizes}")
    return (small[0], small[1]), (large[0], large[1])


def book(
    path: PathLike,
    count: int = COUNT,
    *,
    smallest: Shape | None = None,
    largest: Shape | None = None,
    title: str = "Mazes",
    font: PathLike | None = None,
    seed: int | str | None = None,
    per_page: int = 1,
    paper: str = "a4",
    force: bool = False,
    reporter: Reporter = SILENT,
) -> int:
    """Write a PDF of puzzles of rising difficulty, with their answers, and return its seed.

    `path` is the file, and `force` replaces an existing one. There are `count` puzzles, `per_page`
    to a page, from the size `smallest` to the size `largest`, each as (width, height). `title`
    heads every page, in the font file `font` or else in Helvetica. `paper` is a name such as "a4",
    or WxH in millimetres. The same `seed` and options give the same book, and None draws one.
    `reporter` hears of progress.
    """
    from .booklet import Booklet  # these are slow to load
    from .title import Title

    try:
        count = whole("the count", count, 1, _MOST_PUZZLES)
        per_page = whole("the number to a page", per_page, 1, _MOST_PER_PAGE)
        seed = checked(seed).seed
    except ValueError as error:
        raise EllerError(str(error)) from None
    if count == 1:  # of the one size that is given
        smallest = largest = next(one for one in (smallest, largest, SMALLEST) if one is not None)
    smallest, largest = _shapes(smallest, largest)
    if not str(path).lower().endswith(".pdf"):
        raise EllerError(f"a book is a PDF, so its name ends in .pdf, unlike {path}")
    require_free(path, force)
    booklet = Booklet(Title(title, font), paper_size(paper), per_page, largest)
    puzzles = rising_puzzles(count, smallest, largest, seed, reporter)
    with replacing(path, force) as file:
        booklet.write(puzzles, seed, file)
    return seed
