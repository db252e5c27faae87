"""Words the note that tells the user how their file was read."""

from ..model import Source
from .marks import Place
from .survey import Survey


def _end(survey: Survey, *places: Place) -> str:
    code = survey.marks.code_at(places[0], survey.choice)
    name = survey.marks.name(code) if code else "the gap"
    if (count := len(set(map(survey.cell_of, places)))) > 1:
        return f"the nearest of {count} marked {name}"
    return "{} at {},{}".format(name, *survey.cell_of(places[0]))


def describe(maze: Source, survey: Survey, form: str) -> str:
    """Return what was assumed about `maze`. `form` is what its file was taken for."""
    size = f"a tile map of {maze}, solved tile by tile" if survey.tile_map else f"{maze} cells"
    parts, choice = [f"read as {form}", size], survey.choice
    if choice.start:
        parts.append(f"its ends are {_end(survey, choice.start)} and {_end(survey, *choice.goals)}")
        between = [
            end
            for end in (choice.start, *choice.goals)
            if not ((end.line % 2 and end.tile % 2) or (end.tile, end.line) in maze.imported.gaps)
        ]
        if between and not maze.imported.tile_map:
            parts.append("marks that stand between cells were moved right or down into one")
    elif choice.unclear is not None:
        parts.append("its ends are unclear")
    else:
        start, finish, _ = maze.corners()
        parts.append("no ends are marked, so they are {},{} and {},{}".format(*start, *finish))
    if unused := survey.marks.not_understood(choice):
        parts.append(f"not understood, and taken for floor: {unused}")
    if survey.is_split():
        parts.append("a blank strip splits it: if these are mazes side by side, part them first")
    return "; ".join([*parts, maze.imported.cut] if maze.imported.cut else parts)
