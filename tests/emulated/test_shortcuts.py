"""rp2040py with our shortcuts, against its own plain Python processor."""

import os
import subprocess
import sys

import pytest

from rig.mazes import ROOT

# It prints a result, and the cycles and the time between two edges of a pin.
PROGRAM = """
from rig.pico import Pico
pico, edges = Pico(), []
pico.mcu.gpio[2].add_listener(lambda *_: edges.append((pico.mcu.core.cycles, pico.mcu.clock.nanos)))
pico.until(lambda: pico.connected)
pico.usb.sent += (
    b"import machine as m; p = m.Pin(2, m.Pin.OUT); i = m.disable_irq(); p(1); "
    b"x = [((-7) ** n // (n + 1), -n / 3) for n in range(30)]; p(0); m.enable_irq(i); x, 2 * 'z'\\r"
)
print(pico.expect(b"zz").splitlines()[-1], *(end - start for start, end in zip(*edges[-2:])))
"""


@pytest.mark.slow
def test_the_shortcuts_change_no_result_and_no_cycle(image):
    with_them, without = (
        subprocess.check_output(
            [sys.executable, "-W", "ignore", "-c", PROGRAM],
            cwd=ROOT / "tests",
            env=os.environ | {"RP2040PY_SKIP_CYTHON": skip},
            text=True,
        )
        for skip in "01"
    )
    assert with_them == without and int(with_them.split()[-2]) > 100_000
