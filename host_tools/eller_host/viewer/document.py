"""Puts the files of page/ together as one HTML document, which needs nothing else."""

import hashlib
import json
import re
from base64 import b64encode
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template

from ..drawing.overview import distance_colors

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_TYPES = re.compile(r"/\*\*.*?\*/", re.DOTALL)  # JSDoc, which a browser has no use for
_ROWS_GO_HERE = "<!-- rows -->"


def _modules(folder: Traversable, name: str, found: dict[str, str]) -> dict[str, str]:
    """Add the module `name` to `found`, after those that it imports and without its imports."""
    source = (folder / name).read_text("utf-8")
    for needed in _IMPORT.findall(source):
        if needed not in found:
            _modules(folder, needed, found)
    found[name] = _TYPES.sub("", _IMPORT.sub("", source))
    return found


def assemble(folder: Traversable, facts: dict[str, object], **markup: str) -> str:
    """Fill in a folder's index.html with its style.css, its main.js, `facts` and any `markup`.

    The simulator's page is made in this way too.
    """
    script = "\n".join(_modules(folder, "main.js", {}).values())
    return Template((folder / "index.html").read_text("utf-8")).substitute(
        markup,
        style=(folder / "style.css").read_text("utf-8"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # With no "<", a file's name cannot end the element that holds it.
        facts=json.dumps(facts).replace("<", "\\u003c"),
    )


def document(facts: dict[str, object], png: bytes = b"") -> tuple[bytes, bytes]:
    """Return the page before its rows, and after them. page/types.js lists the `facts`.

    `png` is a picture of the maze, for wherever the script does not run.
    """
    picture = f'<img alt="The maze" src="data:image/png;base64,{b64encode(png).decode()}">'
    palette = b64encode(distance_colors().tobytes()).decode()
    folder = files(__package__) / "page"
    text = assemble(folder, {**facts, "palette": palette}, picture=picture if png else "")
    before, _, after = text.partition(_ROWS_GO_HERE)
    return before.encode(), after.encode()
