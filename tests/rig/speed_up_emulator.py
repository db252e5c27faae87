"""Recompiles rp2040py's own C files for this Python, which makes it about five times faster.

Its wheels are built for every Python at once, and pay for that on each emulated instruction.
Emulated time is unaffected. Without a C compiler the tests are just slower.
"""

import subprocess
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path


def build(source):
    built = source.with_suffix(".built")
    include = sysconfig.get_path("include")
    flags = ["-O2", "-shared", "-fPIC", "-DNDEBUG", f"-I{include}"]
    subprocess.run(["cc", *flags, source, "-o", built], check=True, capture_output=True)
    return built


if __name__ == "__main__":
    sources = (Path(find_spec("rp2040py").origin).parent / "native").glob("*.c")
    try:
        with ThreadPoolExecutor() as pool:
            modules = list(pool.map(build, sources))
    except (OSError, subprocess.CalledProcessError):
        print("Could not recompile the emulator, so its tests will take longer.")
    else:
        for module in modules:
            module.replace(module.with_suffix(sysconfig.get_config_var("EXT_SUFFIX")))
