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

# For each module, the patterns to replace in its source.
EDITS = {
    "_cortex_m0_core": {
        r"from rp2040py.native._bit cimport s32, u32": f'include "{SHORTCUTS.as_posix()}"',
        r"core\.rp2040\.(read_uint\d+|write_uint32|write_uint8)\(": r"\1(core, ",
        r"self\.rp2040\.read_uint16\(": "read_uint16(self, ",
        r"core\.check_condition\(": "condition_holds(core, ",
        r" +core\.bl_taken\(.*\n": "",  # a hook for debuggers
    },
    # Between alarms, which are all that can stop a run here, time is just a number that grows.
    "_simulator": {
        r"(    cdef long i = 0\n)": r"\1    cdef bint stopped = simulator.stopped\n"
        r"    cdef bint has_pio = bool(pios)\n",
        r"and not simulator\.stopped:": "and not stopped:",
        r"( +)clock\.tick\(idle_nanos\)\n": r"\g<0>\1stopped = simulator.stopped\n",
        r"( +)if tick_batch <= 1:\n +clock\.tick\(delta_nanos\)\n": (
            r"\1if clock._next_alarm is None or ("
            r"clock._next_alarm.nanos > clock._nanos_counter + delta_nanos):\n"
            r"\1    clock._nanos_counter += delta_nanos\n"
            r"\g<0>\1    stopped = simulator.stopped\n"
        ),
        r"if tick_batch <= 1:": "elif tick_batch <= 1:",
        r"( +)(for pio in pios:\n)(.*\n)(.*\n)": r"\1if has_pio:\n\1    \2    \3    \4",
        r"TIME_CHECK_INTERVAL = 256": "TIME_CHECK_INTERVAL = 4096",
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
    built = folder / (name + sysconfig.get_config_var("EXT_SUFFIX"))
    flags = ["-O2", "-fno-strict-aliasing", "-shared", "-fPIC", "-DNDEBUG"]
    include = f"-I{sysconfig.get_path('include')}"
    subprocess.run(["cc", *flags, include, source, "-o", built], check=True, capture_output=True)
    return built


if __name__ == "__main__":
    names = [path.stem for path in NATIVE.glob("*.c")]
    try:
        with tempfile.TemporaryDirectory(dir=NATIVE) as work, ThreadPoolExecutor() as pool:
            for module in list(pool.map(build, names, [Path(work)] * len(names))):
                module.replace(NATIVE / module.name)
    except (OSError, subprocess.CalledProcessError):
        print("Could not recompile the emulator, so its tests will take longer.")
