"""The rules of a board file, for the board and the PC alike. A mistake raises a ValueError."""

from ..compat import Any, const
from ..device.pins import CLOCK_RANGE, i2c_number, is_pico_pin, spi_number, uart_number
from ..draw.pixels import PARTS
from ..server.part import DIRECTIONS
from ..server.protocol import MAX_LINE, REQUEST

_NUMBERS = {
    "CLOCK": CLOCK_RANGE,
    "CORES": (1, 2),
    "WALL": (1, 10),
    "DWELL": (1, 3600),
    "SLOW": (1, 86_400),
}
# For each setting that is a dict: the keys that it must have, and those that it may have too.
TABLES = {
    "UART": ("tx rx", "baud"),
    "PRINTER": ("tx", "rx busy button baud band heat"),
    "I2C": ("sda scl", "reset address baud"),
    "SPI": ("sck mosi", "dc miso cs reset backlight baud"),
    "NEOPIXEL": ("data", ""),
    "BUTTONS": ("", "mode next pause new"),
    "LABELS": ("", "mode next pause new"),
    "JOYSTICK": (" ".join(DIRECTIONS), ""),
    "LED": ("", "red green blue"),
    "COLORS": ("", " ".join(PARTS)),
}
NOT_PINS = ("address", "baud", "band", "heat")
# For each bus: the function that tells which of the chip's two a pin is on, and the range of baud.
_BUSES = {
    "PRINTER": (uart_number, (1200, 115_200)),
    "UART": (uart_number, (1200, 3_000_000)),
    "I2C": (i2c_number, (50_000, 1_000_000)),
    "SPI": (spi_number, (500_000, 100_000_000)),
}
# For each signal of a bus: the first pin that it can be on, and the step to the next such pin.
_SIGNALS = {
    "sda": (0, 2),
    "scl": (1, 2),
    "tx": (0, 4),
    "rx": (1, 4),
    "miso": (0, 4),
    "sck": (2, 4),
    "mosi": (3, 4),
}
_USUAL_RX, _USUAL_MISO = (1, 5), (16, 8)  # by the number of the bus
_LONGEST_LABEL = const(6)
_PIN_COUNT = const(29)
_MOST_IN_A_BYTE = const(255)  # The printer's commands give each of their numbers one byte.
_CRYSTAL_HERTZ = const(12_000_000)

_FOR_ANY_BOARD = const("PANEL UART PRINTER PAPER_QUERY LED CLOCK CORES AUTORUN")
_FOR_A_DISPLAY = const(
    "SIZE I2C SPI NEOPIXEL ZIGZAG BUTTONS LABELS JOYSTICK COLORS WALL DWELL "
    "ROTATE SPEED CELL BRIGHTNESS THEME SLEEP START INVERT BGR OFFSET DISPLAY BITS SLOW"
)
_FOR_ONE_PANEL = {"framebuf": ("DISPLAY", "BITS", "SLOW"), "ws2812": ("NEOPIXEL", "ZIGZAG")}
_OWN_BITS = (1, 2, 4, 8, 16)
_SIDES = (8, 1024)  # pixels


def check(board: dict[str, Any]) -> None:
    used: dict[int, str] = {}
    for name in sorted(board):
        check_setting(name, board[name], used)
    check_together(board, used)


def check_setting(name: str, value: Any, used: dict[int, str]) -> None:
    """Check one setting by itself. `used` collects the purpose of each pin."""
    known = _FOR_ANY_BOARD.split() + _FOR_A_DISPLAY.split()
    if name not in known:
        raise ValueError(f"there is no setting {name}, only {', '.join(known)}")
    if name in _NUMBERS:
        _check_number(name, value, *_NUMBERS[name])
    if name in TABLES:
        _check_table(name, value, used)
    if name == "CLOCK" and not _can_make_clock(value):
        raise ValueError(f"the chip cannot make a CLOCK of {value}: try 200_000_000")
    if name == "AUTORUN" and not _is_a_typed_line(value):
        raise ValueError('AUTORUN must be one line for the terminal, like "maze 16xinf digits"')
    if name == "ZIGZAG" and type(value) is not bool:
        raise ValueError("ZIGZAG must be True or False")
    if name == "PAPER_QUERY":
        from ..printer.receipt import PAPER_QUERIES

        if value not in list(PAPER_QUERIES):
            raise ValueError(f"{name} must be one of {', '.join(PAPER_QUERIES)}")


def check_together(board: dict[str, Any], used: dict[int, str]) -> None:
    """Check that settings which are each sound also agree with one another."""
    uart, printer, spi = board.get("UART"), board.get("PRINTER"), board.get("SPI")
    if uart and printer and uart_number(uart["tx"]) == uart_number(printer["tx"]):
        raise ValueError("the pins of UART and PRINTER belong to the same one of the two UARTs")
    # MicroPython gives a bus its usual input pin if none is named, even one that is in use.
    if printer and "rx" not in printer:
        pin = _USUAL_RX[uart_number(printer["tx"])]
        if pin in used and not used[pin].startswith("PRINTER"):
            raise ValueError(f"a PRINTER with no rx takes GP{pin}, which is {used[pin]}: name one")
    if spi and uart and "miso" not in spi and _USUAL_MISO[spi_number(spi["sck"])] == uart["tx"]:
        raise ValueError(f"an SPI with no miso takes GP{uart['tx']}, which is UART tx: name one")
    if "PANEL" in board:
        _check_panel(board)
        return
    for name in _FOR_A_DISPLAY.split():
        if name in board:
            raise ValueError(f"{name} is for a display, but there is no PANEL")


def _check_panel(board: dict[str, Any]) -> None:
    """Check a board file's panel, and its starting values for the settings."""
    from ..screen import load_briefly  # A board with no panel loads nothing of the screen.
    from ..screen.panels import BLOCK_PIXELS, CONTROLLERS, MATRICES, OWN_DISPLAY

    panel = str(board["PANEL"]).lower()
    if panel == OWN_DISPLAY:
        _check_own_display(board)
    elif panel in MATRICES:
        _check_matrix(board, panel, BLOCK_PIXELS)
    elif panel in CONTROLLERS:
        _check_controller(board, panel, CONTROLLERS[panel])
    else:
        known = sorted(CONTROLLERS) + sorted(MATRICES) + [OWN_DISPLAY]
        raise ValueError(f"PANEL must be one of {', '.join(known)}")
    for other, names in _FOR_ONE_PANEL.items():
        for name in names:
            if name in board and panel != other:
                raise ValueError(f'{name} is only for PANEL = "{other}"')
    rules = load_briefly("setting_rules")
    values = rules.defaults(board)
    for name in rules.NAMES:
        rules.check(board, name, values[name], in_file=True)


def _check_controller(board: dict[str, Any], panel: str, controller: Any) -> None:
    size, buses, sizes = board.get("SIZE"), sorted(controller.buses), sorted(controller.sizes)
    if size not in sizes or any(type(side) is not int for side in board["SIZE"]):
        raise ValueError(f"the SIZE of a {panel} must be {' or '.join(map(str, sizes))}")
    wired = [bus for bus in ("I2C", "SPI") if bus in board]
    if len(wired) != 1 or wired[0] not in buses:
        raise ValueError(f"a {panel} needs {' or '.join(buses)}, and no other bus")
    if "SPI" in board and "dc" not in board["SPI"]:
        raise ValueError("SPI needs dc")


def _check_matrix(board: dict[str, Any], panel: str, most_pixels: int) -> None:
    width, height = _checked_size(board)
    if width * height > most_pixels:
        raise ValueError(f"the SIZE of a {panel} can be {most_pixels} pixels at most")
    if panel == "max7219" and (width % 8 or height != 8):
        raise ValueError("the SIZE of a max7219 must be a row of 8x8 modules, like (32, 8)")
    bus, pin = ("SPI", "cs") if panel == "max7219" else ("NEOPIXEL", "data")
    if pin not in board.get(bus, {}):
        raise ValueError(f"a {panel} needs {bus}, with the pin {pin}")


def _checked_size(board: dict[str, Any]) -> Any:
    size = board.get("SIZE")
    if type(size) is not tuple or len(size) != 2:
        raise ValueError("SIZE must be the display's width and height, like (128, 64)")
    for side in size:
        _check_number("each side of SIZE", side, *_SIDES)
    return size


def _check_own_display(board: dict[str, Any]) -> None:
    module = board.get("DISPLAY")
    is_a_name = isinstance(module, str) and module.replace("_", "a")[:1].isalpha()
    if (
        not is_a_name
        or set(str(module)) & set("./\\ ")
        or module in ("main", "eller", "eller_board")
    ):
        raise ValueError('DISPLAY must name your own module, like "my_display" for my_display.py')
    _checked_size(board)
    if type(board.get("BITS")) is not int or board["BITS"] not in _OWN_BITS:
        raise ValueError(f"BITS must be one of {', '.join(map(str, _OWN_BITS))}")
    if "I2C" in board or "SPI" in board:
        raise ValueError("your own DISPLAY opens its bus, so leave I2C and SPI out")


def _check_number(name: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}")


def _check_label(name: str, label: object) -> None:
    """The panel's font has only ASCII, and a card has little room."""
    fits = isinstance(label, str) and 0 < len(label) <= _LONGEST_LABEL
    if not (fits and all(" " < letter <= "~" for letter in str(label))):
        raise ValueError(f"{name} must be 1 to {_LONGEST_LABEL} ASCII characters, with no spaces")


def _check_table(table: str, entries: Any, used: dict[int, str]) -> None:
    needed, optional = (keys.split() for keys in TABLES[table])
    allowed = ", ".join(needed + optional)
    if not isinstance(entries, dict):
        raise ValueError(f"{table} must be a dict with some of: {allowed}")
    for key, value in entries.items():
        if key not in needed + optional:
            raise ValueError(f"{table} has no '{key}', only {allowed}")
        if table == "COLORS":
            _check_number(f"{table} {key}", value, 0, 0xFFFFFF)
        elif table == "LABELS":
            _check_label(f"{table} {key}", value)
        elif key == "address":
            _check_number(f"{table} {key}", value, 0x08, 0x77)
        elif key == "baud":
            _check_number(f"{table} {key}", value, *_BUSES[table][1])
        elif key == "band":
            _check_number(f"{table} {key}", value, 1, _MOST_IN_A_BYTE)
        elif key == "heat":
            _check_heat(value)
        else:
            _check_pin(table, key, value, used)
    if missing := [key for key in needed if key not in entries]:
        raise ValueError(f"{table} needs {' and '.join(missing)}")
    if len({_BUSES[table][0](pin) for key, pin in entries.items() if key in _SIGNALS}) > 1:
        raise ValueError(f"the {table} pins belong to two different buses")


def _check_heat(heat: Any) -> None:
    if type(heat) not in (tuple, list) or len(heat) != 3:
        raise ValueError("PRINTER heat must be three numbers, like (11, 120, 40)")
    for number in heat:
        _check_number("each number of PRINTER heat", number, 0, _MOST_IN_A_BYTE)


def _check_pin(table: str, key: str, pin: Any, used: dict[int, str]) -> None:
    name = f"{table} {key}"
    if not is_pico_pin(pin):
        raise ValueError(f"{name} must be the number of a Pico's GP pin, not {pin!r}")
    # A button may be a direction too, as games tell the two apart.
    if pin in used and {used[pin].split()[0], table} != {"BUTTONS", "JOYSTICK"}:
        raise ValueError(f"GP{pin} is both {used[pin]} and {name}")
    used[pin] = name
    if key in _SIGNALS:
        first, step = _SIGNALS[key]
        usable = list(filter(is_pico_pin, range(first, _PIN_COUNT, step)))
        if pin not in usable:
            raise ValueError(f"{name} cannot be GP{pin}, only one of {usable}")


def _is_a_typed_line(text: Any) -> bool:
    if not isinstance(text, str) or not 0 < len(text.strip()) <= MAX_LINE:
        return False
    return all(" " <= letter <= "~" and ord(letter) != REQUEST for letter in text)


def _can_make_clock(hertz: int) -> bool:
    """The PLL multiplies the crystal's rate by 63 to 133, then divides twice by 1 to 7."""
    rates = (hertz * first * second for first in range(1, 8) for second in range(1, 8))
    return hertz % 1000 == 0 and any(
        rate % _CRYSTAL_HERTZ == 0 and 63 <= rate // _CRYSTAL_HERTZ <= 133 for rate in rates
    )
