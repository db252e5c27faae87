# Checked against micropython-lib's ssd1306.py.
from ...compat import const
from .oled import ADDRESSING, COMMON_VOLTAGE, PRECHARGE, STOP_SIDEWAYS_SCROLL, Oled

_CHARGE_PUMP = const(0x8D)
_REFERENCE_CURRENT = const(0xAD)


class Driver(Oled):
    POWER_UP = (
        (_REFERENCE_CURRENT, 0x30),  # internal: some modules have no resistor for it
        (_CHARGE_PUMP, 0x14),  # on
        (ADDRESSING, 0x02),  # by pages
        (STOP_SIDEWAYS_SCROLL,),
        (PRECHARGE, 0xF1),  # 1 clock, then 15
        (COMMON_VOLTAGE, 0x30),  # 0.83 of the supply
    )
