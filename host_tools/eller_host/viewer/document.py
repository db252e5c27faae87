"""Puts the files of page/ together as one HTML document, which needs nothing else."""

import hashlib
import json
import re
from base64 import b64encode
from importlib.resources import files
from string import Template

from ..drawing.overview import distance_colors

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_ROWS_GO_HERE = "<!-- rows -->"


def _read(name: str) -> str:
    return (files(__package__) / "page" / name).read_text("utf-8")


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """Add the module `name` to `found`, after those that it imports and without its imports."""
    source = _read(name)
    for needed in _IMPORT.findall(source):
        if needed not in found:
            _modules(needed, found)
    found[name] = _IMPORT.sub("", source)
    return found


def document(facts: dict[str, object]) -> tuple[bytes, bytes]:
    """Return the page before its rows, and after them. page/types.js lists the `facts`."""
    script = "\n".join(_modules("main.js", {}).values())
    palette = b64encode(distance_colors().tobytes()).decode()
    text = Template(_read("index.html")).substitute(
        style=_read("style.css"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # With no "<", a file's name cannot end the element that holds it.
        facts=json.dumps({**facts, "palette": palette}).replace("<", "\\u003c"),
    )
    before, _, after = text.partition(_ROWS_GO_HERE)
    return before.encode(), after.encode()
