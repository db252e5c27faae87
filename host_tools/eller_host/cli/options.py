"""Options that several commands share."""

import re
from functools import partial
from typing import Any

import click
from click.core import ParameterSource
from cloup import option, option_group

from eller.printer.receipt import BAND_LINES

from ..drawing.lengths import PAPERS
from ..drawing.options import STYLES
from ..formats import FORMATS, STORED
from ..link.connection import TIMEOUT
from ..link.ports import BAUD
from ..model import COLORS
from ..progress import Terminal


class Numbers(click.ParamType):  # type: ignore[type-arg]
    """Whole numbers in a pattern such as X,Y. The words `max` and `inf` become None."""

    def __init__(self, name: str, pattern: str, example: str) -> None:
        self.name, self._pattern, self._example = name, pattern, example

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: Any, ctx: Any) -> tuple[int | None, ...]:
        pattern = self._pattern.replace("N", r"\s*(-?[0-9]{1,30})\s*").replace("x", "[x×]")
        match = re.fullmatch(pattern, value.replace("_", ""), re.IGNORECASE)
        if not match:
            self.fail(f"'{value}' is not {self.name}, like {self._example}")
        return tuple(None if number is None else int(number) for number in match.groups())


_SIZE = Numbers("WIDTHxHEIGHT", "(?:N|max)x(?:N|inf)", "40x20 or 80xinf")
_CELL = Numbers("X,Y", "N,N", "0,19")
_CROP = Numbers("X,Y,WxH", "N,N,NxN", "100,200,40x20")


def _colors(_: object, __: object, values: tuple[str, ...]) -> dict[str, str]:
    return {part: color for part, _, color in (value.partition("=") for value in values)}


def _number_or_text(_: object, __: object, value: str | None) -> int | str | None:
    """Return a whole number as one. Anything else is left to be read as a length or a word."""
    try:
        return None if value is None else int(value)
    except ValueError:
        return value


def _gather_reading(context: click.Context, one: click.Parameter, value: object) -> None:
    context.params.setdefault("reading", {})[one.name] = value


def take_recipe(values: dict[str, Any]) -> dict[str, Any]:
    """Move what `recipe` has read out of `values`, as arguments for `generate` or `stream`."""
    width, height = values.pop("size")
    taken = {name: values.pop(name) for name in ("seed", "join", "drop", "winding", "braid")}
    return {"width": width, "height": height, **taken}


def given_flags() -> dict[str, str]:
    """Return the name and the flag of each option that the user gave the current command."""
    context = click.get_current_context()
    return {
        one.name: one.opts[-1]
        for one in context.command.params
        if one.name and context.get_parameter_source(one.name) is not ParameterSource.DEFAULT
    }


reporter = click.make_pass_decorator(Terminal, ensure=True)
seed = option(
    "--seed",
    callback=_number_or_text,
    metavar="N|WORD",
    help="The seed: a number, or a word such as otter. Default: draw one, and report it.",
)
paper = option(
    "--paper",
    default="a4",
    metavar="PAPER",
    callback=lambda _, __, name: name.lower(),
    help=f"A PDF's paper size: {', '.join(PAPERS)}, or WxH in mm. Default: a4.",
)
size = click.argument("size", type=_SIZE)
recipe = option_group(
    "Which maze",
    seed,
    option("--braid", default=0.0, metavar="P", help="The share of dead ends to open, 0 to 1."),
    option(
        "--winding/--no-winding",
        default=None,
        help="Choose join and drop so that solutions wander. Default: on, up to 10^11 cells.",
    ),
    option("--join", type=float, metavar="P", help="The chance of a sideways passage, 0 to 1."),
    option("--drop", type=float, metavar="P", help="The chance of a downward passage, 0 to 1."),
)
port = option(
    "--port", metavar="PORT", help="A device, a pyserial URL, or sim. Default: find the Pico."
)
link = option_group(
    "The board",
    port,
    option(
        "--baud",
        type=click.IntRange(300, 10**8),
        default=BAUD,
        metavar="N",
        help="A UART's baud rate.",
    ),
    option(
        "--timeout",
        type=click.FloatRange(0, min_open=True),
        default=TIMEOUT,
        metavar="SECONDS",
        help=f"Give up after this long without progress. Default: {TIMEOUT:g}.",
    ),
)
jobs = option(
    "--jobs", type=click.IntRange(1), metavar="N", help="How many cores to use. Default: all."
)
force = option("--force", is_flag=True, help="Replace the output file if it exists.")
# These reach the command together, as `reading`: a dict of the arguments for `open_maze`.
_of_reading = partial(option, callback=_gather_reading, expose_value=False)
reading = option_group(
    "Reading another program's maze",
    _of_reading("--nth", type=click.IntRange(1), metavar="N", help="Which maze to read, from 1."),
    _of_reading("--walls", metavar="VALUE", help="The value that is a wall, or dark or light."),
    _of_reading("--size", type=_SIZE, help="How many cells a picture has, if that is not certain."),
    _of_reading("--tiles", is_flag=True, help="Take a picture for a tile map."),
)
imperfect = option(
    "--imperfect", is_flag=True, help="Accept loops and sealed cells, with exit status 0."
)
as_json = option("--json", "as_json", is_flag=True, help="Print JSON.")
_ENDS = (
    option("--ends", is_flag=True, help="Enter at the top left, leave at the bottom right."),
    option("--farthest", is_flag=True, help="Use the two cells farthest apart."),
    option("--start", type=_CELL, help="Start at this cell, counted from 0."),
    option("--finish", type=_CELL, help="Finish at this cell."),
)
ends = option_group("Start and finish", *_ENDS)
output = option_group(
    "Where it goes",
    option(
        "-o",
        "--output",
        metavar="FILE",
        callback=lambda _, __, name: None if name == "-" else name,
        help=f"Write one of {STORED}, {', '.join(FORMATS)}. Default: print text.",
    ),
    force,
)
marks = option_group(
    "Start, finish and solution",
    option("--solution", is_flag=True, help="Draw the path between the ends."),
    *_ENDS,
)
view = option_group(
    "What to show",
    option("--crop", type=_CROP, help="Draw only this window."),
    option(
        "--distances", is_flag=True, help="Draw an overview, coloured by distance from the start."
    ),
    option("--overview", is_flag=True, help="Draw only the solution's course, as a PNG."),
    option("--sets", is_flag=True, help="Show each cell's set, step by step."),
)
look = option_group(
    "How it looks",
    option("--style", type=click.Choice(STYLES), default="lines", help="The style of text output."),
    option(
        "--cell",
        callback=_number_or_text,
        metavar="WIDTH",
        help="The width of a passage: pixels, or a length like 6mm in a PDF or an SVG.",
    ),
    option(
        "--wall",
        callback=_number_or_text,
        metavar="WIDTH",
        help="The width of a wall, in the same units.",
    ),
    option(
        "--color",
        "colors",
        multiple=True,
        metavar="PART=COLOR",
        callback=_colors,
        help=f"Set a colour, like wall=navy or background=none. The parts: {', '.join(COLORS)}.",
    ),
    paper,
    option("--outline", is_flag=True, help="Draw an SVG's walls as closed shapes."),
    option(
        "--corridor",
        default=1,
        metavar="N",
        help="Make passages N tiles wide, in a .csv, an .npy or the style blocks.",
    ),
    option(
        "--band",
        type=int,
        default=BAND_LINES,
        metavar="LINES",
        help=f"Lines of dots that a receipt sends at a time. Default: {BAND_LINES}.",
    ),
)
