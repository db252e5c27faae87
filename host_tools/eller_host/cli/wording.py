"""Errors as the command line words them: the only place where they speak of flags."""

from ..errors import Advice, EllerError, command, missing_package
from ..link.connection import Fault

_WITHOUT_A_BOARD = "  (add --local if you have no board)"

WITH_FLAGS = {
    Advice.FORCE: "{problem}: add --force to replace it",
    Advice.RESUME: "{problem}. Continue it with: {resume}" + _WITHOUT_A_BOARD,
    Advice.REPAIR: "{problem}. Make the rest again with: {resume} --repair" + _WITHOUT_A_BOARD,
    Advice.ONE_CHOICE: "choose one of --ends, --farthest, and --start with --finish",
    Advice.NAME_THE_ENDS: "{problem}: give --ends, --farthest, or --start and --finish",
    Advice.PICK_A_MAZE: "{problem}. Pick one with --nth N",
    Advice.NAME_THE_WALLS: "{problem}: give the value that is a wall with --walls VALUE",
    Advice.AS_PIXELS: "{problem}. To take each pixel for a tile, add --walls dark or --walls light",
    Advice.NO_WALLS: "{problem}: leave --walls out",
    Advice.IMPERFECT: "{problem}. Add --imperfect to accept such a maze",
    Advice.PIXELS: "--cell and --wall {problem}",
    Advice.OUTLINE_IS_SVG: "--outline is for a cutter: give -o a name that ends in .svg",
    Advice.GIVE_A_FONT: "{problem}: name a font that has them with --font FILE",
    Advice.OVERVIEW_IS_WHOLE: "an overview shows the whole maze, so it takes no --crop",
    Advice.OVERVIEW_IS_PNG: "an overview is a picture: give -o a name that ends in .png",
    Advice.HEIGHT_OR_CROP: "{problem}: give a height or --crop",
    Advice.DRAW_LESS: (
        "{problem}: draw a part with --crop X,Y,WxH, or the solution's course with --overview"
    ),
    Advice.SEARCH_PORTS: "{problem}: check the cable, or leave --port out to search",
    Advice.CHOOSE_PORT: "{problem} with --port",
    Advice.NAME_A_PORT: (
        "{problem}: plug one in with a data cable, name its port with --port, "
        "or try without one using --port sim"
    ),
    Advice.CHECK_THE_LINK: (
        "{problem}: reset the board, check the wiring and --baud of a UART, "
        "or run `eller install` if you have not"
    ),
    Advice.LEAVE_BOOTSEL: (
        "{problem}: copy the image from `eller uf2 -o eller.uf2` onto it, or plug it in again"
    ),
    Advice.FLASH_MICROPYTHON: (
        "{problem}: hold BOOTSEL while you plug the board in, and copy onto its drive the image "
        "from `eller uf2 -o eller.uf2` or from https://micropython.org/download/"
    ),
    Advice.STREAM_FROM_SIM: "{problem}: try `eller stream 40x20 --port sim`",
    Advice.GIVE_AN_IMAGE: "{problem} some other way, and give it with --micropython",
}
_WITHOUT_A_MESSAGE = {
    KeyboardInterrupt: "interrupted",
    MemoryError: "out of memory",
    Fault: "the connection to the board broke",
}


def explain(error: BaseException) -> str:
    """Return the one line that the command prints for `error`."""
    if isinstance(error, EllerError) and error.advice:
        wording = WITH_FLAGS.get(error.advice, error.advice.value)
        resume = command("resume", error.path)
        return wording.format(problem=error.problem, resume=resume)
    if isinstance(error, ImportError):
        return missing_package(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    for kind, words in _WITHOUT_A_MESSAGE.items():
        if isinstance(error, kind):
            return words
    return str(error)
