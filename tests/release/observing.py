"""What is observed of the code, both when a release is recorded and when it is tested."""

import hashlib
import inspect
import json
import re
import shlex
import shutil
import tempfile
import zlib
from base64 import a85decode
from contextlib import chdir
from pathlib import Path
from pkgutil import resolve_name

from click.testing import CliRunner
from PIL import Image

from eller_host.cli import main

_PAGE_FACTS = ("width", "tileMap", "ends", "solved", "colors")


def _pixels(path):
    """A PNG's bytes depend on the zlib in use."""
    with Image.open(path) as picture:
        mode = "RGBA" if "transparency" in picture.info else "RGB"
        return repr(picture.size).encode() + picture.convert(mode).tobytes()


def _pages(path):
    """A PDF's bytes depend on zlib too, so take its paper sizes and what each page draws."""
    data = path.read_bytes()
    sizes = re.findall(rb"/MediaBox \[.*?\]", data)
    streams = re.findall(rb"\bstream\r?\n(.*?)~>", data, re.DOTALL)
    assert len(sizes) == len(streams) > 0
    return b"".join([*sizes, *(zlib.decompress(a85decode(stream)) for stream in streams)])


def _embedded_maze(path):
    """A page's script and style may improve, but the maze that it holds must stay."""
    text = path.read_text("utf-8")
    facts = json.loads(re.search(r'id="facts"[^>]*>(.*?)</script>', text)[1])
    rows = re.search(r'id="rows"[^>]*>(.+?)</script>', text)[1]
    return json.dumps([rows, *(facts[name] for name in _PAGE_FACTS)]).encode()


def digest(path):
    read = {".png": _pixels, ".pdf": _pages, ".html": _embedded_maze}.get(path.suffix)
    return hashlib.sha256((read or Path.read_bytes)(path)).hexdigest()[:16]


def observe(line, fixtures):
    """All that a command does, in a folder with a copy of the fixtures."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(fixtures / "files", ".", dirs_exist_ok=True)
        before = {path.name: digest(path) for path in Path().iterdir()}
        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        after = {path.name: digest(path) for path in Path().iterdir()}
    return {
        "status": result.exit_code,
        "stdout": result.stdout.splitlines(),
        # A stream to a file has gained a summary, whose times differ from run to run.
        "stderr": result.stderr.partition("The simulated board sent ")[0].splitlines(),
        "written": dict(sorted(after.items() - before.items())),
    }


def answer(port, line):
    port.write(line)
    return b"".join(iter(lambda: port.read(1 << 20), b""))


def documented(name):
    """A function's arguments, each as `name` or `name=default`, with `*` before keywords."""
    arguments = []
    for argument in inspect.signature(resolve_name(name)).parameters.values():
        if argument.kind is argument.KEYWORD_ONLY and "*" not in arguments:
            arguments.append("*")
        if argument.default is argument.empty:
            arguments.append("**" if argument.kind is argument.VAR_KEYWORD else argument.name)
        elif isinstance(argument.default, int | float | str | tuple | None):
            arguments.append(f"{argument.name}={argument.default!r}".replace(" ", ""))
        else:
            arguments.append(f"{argument.name}=...")
    return " ".join(arguments)
