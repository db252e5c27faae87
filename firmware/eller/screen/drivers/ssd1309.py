# Checked against rdagger/micropython-ssd1309. The chip has no charge pump, and needs its reset pin.
from .oled import ADDRESSING, COMMON_VOLTAGE, PRECHARGE, STOP_SIDEWAYS_SCROLL, Oled


class Driver(Oled):
    POWER_UP = (
        (ADDRESSING, 0x02),  # by pages
        (STOP_SIDEWAYS_SCROLL,),
        (PRECHARGE, 0xF1),  # 1 clock, then 15
        (COMMON_VOLTAGE, 0x40),
    )
