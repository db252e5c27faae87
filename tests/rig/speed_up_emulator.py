"""Recompiles rp2040py's processor for this Python, with shortcuts, so that it runs far faster.

Its wheels are built for every Python at once, and go through Python several times for each
emulated instruction. Emulated time and results are unaffected. Without a C compiler the tests are
just slower.
"""

import re
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

NATIVE = Path(find_spec("rp2040py").origin).parent / "native"
SHORTCUTS = Path(__file__).with_name("shortcuts.pxi").resolve()
# These are read before any thread starts, because sysconfig's first use is not thread-safe.
MODULE_SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
PYTHON_HEADERS = sysconfig.get_path("include")

# For each module, the patterns to replace in its source.
EDITS = {
    "_cortex_m0_core": {
        r"from rp2040py.native._bit cimport s32, u32": f'include "{SHORTCUTS.as_posix()}"',
        r"core\.rp2040\.(read_uint\d+|write_uint32|write_uint8)\(": r"\1(core, ",
        r"self\.rp2040\.read_uint16\(": "read_uint16(self, ",
        r"core\.check_condition\(": "condition_holds(core, ",
        r"\[0\] \* 16\)": "[0] * REGISTER_COUNT)",
        r" +core\.bl_taken\(.*\n": "",  # a hook for debuggers
    },
    "_simulator": {
        r"\nimport time\n": r"\g<0>from rp2040py.native._cortex_m0_core import run_to_next_event\n",
        r"        else:\n +cycles = core\.execute_instruction": (
            r"        elif all([pio.stopped for pio in pios]):\n"
            r"            run_to_next_event(core)\n"
            r"            ticks_since_check += 32\n"
            r"            continue\n\g<0>"
        ),
    },
}


def edited(name, folder):
    """Write the module's C, from its source with the edits."""
    text = (NATIVE / f"{name}.pyx").read_text("utf-8")
    for pattern, replacement in EDITS[name].items():
        text, count = re.subn(pattern, replacement, text)
        assert count, f"rp2040py's {name} has changed: there is no {pattern}"
    source = folder / f"{name}.pyx"
    source.write_text(text, "utf-8")
    options = ["-3", "-X", "initializedcheck=False", "--module-name", f"rp2040py.native.{name}"]
    line = [sys.executable, "-m", "cython", *options, "-I", NATIVE.parents[1], source]
    subprocess.run(line, check=True)
    return source.with_suffix(".c")


def build(name, folder):
    source = edited(name, folder) if name in EDITS else NATIVE / f"{name}.c"
    built = folder / (name + MODULE_SUFFIX)
    flags = ["-O2", "-fno-strict-aliasing", "-shared", "-fPIC", "-DNDEBUG"]
    include = f"-I{PYTHON_HEADERS}"
    subprocess.run(["cc", *flags, include, source, "-o", built], check=True, capture_output=True)
    return built


if __name__ == "__main__":
    names = [*EDITS, "_rp2040", "_gpio_pin"]  # Little time is spent in the others.
    try:
        with tempfile.TemporaryDirectory(dir=NATIVE) as work, ThreadPoolExecutor() as pool:
            for module in list(pool.map(build, names, [Path(work)] * len(names))):
                module.replace(NATIVE / module.name)
    except (OSError, subprocess.CalledProcessError):
        print("Could not recompile the emulator, so its tests will take longer.")
