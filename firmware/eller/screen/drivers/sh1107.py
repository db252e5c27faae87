# Checked against Waveshare's Pico-OLED-1.3 demo (64x128) and peter-l5/SH1107 (128x128).
from ...compat import const
from .oled import COMMON_VOLTAGE, DISPLAY_OFFSET, MULTIPLEX_RATIO, PRECHARGE, Oled

_BY_PAGES = const(0x20)
_PLAIN_SEGMENTS = const(0xA0)
_CONVERTER = const(0xAD)
_PLAIN_COMMONS = const(0xC0)
_CLOCK = const(0xD5)
_START_LINE = const(0xDC)
_NARROW_OFFSET = const(0x60)  # 64-column glass is wired to the middle of the 128 outputs


class Driver(Oled):
    POWER_UP = (
        (_CLOCK, 0x41),
        (PRECHARGE, 0x22),
        (COMMON_VOLTAGE, 0x35),
        (_CONVERTER, 0x8A),  # off: the module makes the panel's voltage
    )
    CAN_SCROLL = False  # Sources differ on which way its start line moves the picture.

    def geometry(self) -> tuple[tuple[int, ...], ...]:
        return (
            (_BY_PAGES,),
            (_START_LINE, 0),
            (_PLAIN_SEGMENTS, _PLAIN_COMMONS),
            (MULTIPLEX_RATIO, self.width - 1),  # its multiplexed lines are the columns
            (DISPLAY_OFFSET, _NARROW_OFFSET if self.width < self.height else 0),
        )
