"""Digests of the pictures whose marks or strokes have changed since the release, without those.

The fixture was made with the release's code and tests/ on PYTHONPATH:

    python -m release.redrawn
"""

import hashlib
import json
import re
from pathlib import Path
from unittest import mock

import numpy as np
from PIL import Image

from rig.drawings import pen_moves, unit_steps

from . import observing

FIXTURE = Path(__file__).with_name("v1.0.0-redrawn.json")

# How far the marks reach from the top left and the bottom right corner.
MARK_PIXELS = {
    "stream 30x20 --seed 7 --port sim --solution -o out.png": 21,
    "render complete.eller --solution --cell 7 --wall 2 --color wall=navy -o out.png": 9,
    "render complete.eller --solution --cell 3 -o out.pbm": 4,
    "render complete.eller --overview -o out.png": 28,
    "render complete.eller --solution -o out.svg": None,
    "render complete.eller --crop 3,4,50x60 --ends -o out.svg": None,
}


def _pixels_but_the_marks(path, reach):
    with Image.open(path) as picture:
        pixels = np.array(picture.convert("RGB"))
    pixels[:reach, :reach] = pixels[-reach:, -reach:] = 0
    return repr(pixels.shape).encode() + pixels.tobytes()


def _svg_in_any_order(path):
    text = re.sub(r' stroke-linejoin="\w+"| \(a crop: .*?\)', "", path.read_text("utf-8"))
    text = re.sub(r'<circle .*#d92b2b.*|<path id="finish".*', "the finish", text)
    strokes = r'(<path d=".*"/>\n)+'
    return re.sub(strokes, lambda paths: str(unit_steps(pen_moves(paths[0])[0])), text).encode()


def observe(line, fixtures):
    whole_digest, reach = observing.digest, MARK_PIXELS[line]

    def digest(path):
        if path.stem != "out":
            return whole_digest(path)
        kept = _pixels_but_the_marks(path, reach) if reach else _svg_in_any_order(path)
        return hashlib.sha256(kept).hexdigest()[:16]

    with mock.patch.object(observing, "digest", digest):
        return observing.observe(line, fixtures)


if __name__ == "__main__":
    release = FIXTURE.with_name("v1.0.0").resolve()
    written = {line: observe(line, release)["written"] for line in MARK_PIXELS}
    FIXTURE.write_text(json.dumps(written, indent=1) + "\n", "utf-8")
