"""Sizes of paper, and lengths such as 6mm. All are given back in millimetres."""

import re

from ..errors import EllerError

Size = tuple[float, float]  # width and height

PAPERS = {
    "a0": (841, 1189),
    "a1": (594, 841),
    "a2": (420, 594),
    "a3": (297, 420),
    "a4": (210, 297),
    "a5": (148, 210),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
}
MARGIN = 15  # on every side of a sheet

_SHORTEST_SIDE, _LONGEST_SIDE = 70, 5000  # PDF readers stop at 200 inches
_UNITS = {"mm": 1, "cm": 10, "in": 25.4}
_NUMBER = r"\s*([0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)\s*"


def paper_size(paper: str) -> Size:
    """Return the sides of a `paper` that is named or measured, with the shorter first."""
    name = str(paper).lower()
    if name in PAPERS:
        return PAPERS[name]
    any_unit = f"({'|'.join(_UNITS)})?"
    match = re.fullmatch(f"{_NUMBER}{any_unit}[x×]{_NUMBER}{any_unit}", name)
    if not match:
        raise EllerError(f"paper must be one of {', '.join(PAPERS)}, or WxH in mm, like 300x400")
    width, width_unit, height, height_unit = match.groups()
    sides = (width, width_unit or height_unit), (height, height_unit or width_unit)
    shorter, longer = sorted(float(side) * _UNITS[unit or "mm"] for side, unit in sides)
    if shorter < _SHORTEST_SIDE or longer > _LONGEST_SIDE:
        limits = f"a paper's sides must be from {_SHORTEST_SIDE} to {_LONGEST_SIDE} mm"
        raise EllerError(f"{limits}. For inches, write 8.5x11in")
    return shorter, longer


def millimetres(length: object) -> float | None:
    """Return `length` in millimetres, or None if it is not a number with a unit."""
    pattern = f"{_NUMBER}({'|'.join(_UNITS)})"
    match = re.fullmatch(pattern, length.lower()) if isinstance(length, str) else None
    return float(match[1]) * _UNITS[match[2]] if match else None
