import pytest

from eller_host import EllerError
from eller_host.provision import boardfile

OLED = 'PANEL = "ssd1306"\nSIZE = (128, 64)\nI2C = {"sda": 4, "scl": 5}\n'
LCD = 'PANEL = "st7789"\nSIZE = (240, 320)\nSPI = {"sck": 2, "mosi": 3, "dc": 6}\n'
STRIP = 'PANEL = "max7219"\nSIZE = (32, 8)\nSPI = {"sck": 2, "mosi": 3, "cs": 5}\n'


def test_boards_lists_them_all_with_their_wiring(eller):
    listing = eller("boards").out
    assert len(boardfile.stock_boards()) > 10
    assert all(f"{name} " in listing for name in boardfile.stock_boards())
    assert "I2C: sda GP4, scl GP5" in listing and "heat (11, 120, 40)" in listing


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_users_own_file(tmp_path, encoding):
    (tmp_path / "mine.py").write_text(OLED + "CLOCK = 200_000_000 # é", encoding, newline="\r\n")
    board = boardfile.load(str(tmp_path / "mine.py"))
    assert board.settings["CLOCK"] == 2e8 and board.text.startswith(OLED)


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("PANEL = 'ssd1306", "line 1"),
        (OLED + "CELL = 3\0", "line 4: there is a NUL byte"),
        (OLED + "ROTATE = 45", "line 4: ROTATE must be one of 0, 90, 180, 270"),
        (OLED + "INVERT = 1", "INVERT must be one of False, True"),
        (OLED + "OFFSET = (2, 0)", r"OFFSET must be .* to \(0, 0\)"),
        (OLED + "THEME = ['night']", "line 4: THEME must be one of night"),
        (OLED + "JOYSTICK = {'up': 9}", "needs right and down and left"),
        (OLED + "JOYSTICK = {'up': 9, 'down': 9}", "GP9 is both"),
        ("PRINTER = {'tx': 4}\nUART = {'tx': 8, 'rx': 9}", "same one of the two"),
        ("PRINTER = {'tx': 4}\nPAPER_QUERY = []", "one of DLE EOT, ESC v"),
        ("PRINTER = {'tx': 4, 'band': 256}", "band must be a whole number from 1 to 255"),
        ("PRINTER = {'tx': 4, 'heat': 120}", "heat must be three numbers"),
        ("PRINTER = {'tx': 4, 'heat': (11, 300, 40)}", "heat must be a whole number from 0 to 255"),
        (OLED + "PRINTER = {'tx': 8}", "takes GP5, which is I2C scl"),
        ("UART = {'tx': 16, 'rx': 17}\n" + LCD, "SPI with no miso takes GP16, which is UART tx"),
        (OLED.replace("128", "128.0"), "line 2: the SIZE of a ssd1306"),
        ("import os", "line 1: .*only lines like"),
        (OLED + "SPEEED = 3", "line 4: there is no setting SPEEED"),
        (OLED + "SPEED = 0", "SPEED must be"),
        (OLED + "CELL = 70", "line 4: CELL must be a whole number from 1 to 62"),
        (OLED + "SIZE = (1, 2)", "set twice"),
        (OLED + "BUTTONS = {'mode': 4}", "GP4 is both I2C sda and BUTTONS mode"),
        (OLED + "BUTTONS = {'jump': 9}", "no 'jump'"),
        (OLED + "LABELS = {'mode': 1}", "LABELS mode must be 1 to 6 ASCII characters"),
        (OLED + "LABELS = {'mode': '\u25b2'}", "LABELS mode must be 1 to 6 ASCII characters"),
        (OLED + "COLORS = {'wall': 'red'}", "COLORS wall must be"),
        (OLED.replace("ssd1306", "ssd1327"), "line 1: PANEL must be one of"),
        (OLED.replace("64", "48"), "SIZE of a ssd1306"),
        (OLED.replace("5", "7"), "two different buses"),
        (OLED.replace('"sda": 4', '"sda": 9'), "sda cannot be GP9"),
        (OLED.replace(', "scl": 5', ""), "needs scl"),
        (OLED.replace("ssd1306", "st7789").replace("128, 64", "240, 240"), "needs SPI"),
        ("UART = {'tx': 0, 'rx': 99}", "GP pin"),
        ("SPEED = 5", "line 1: .*no PANEL"),
        (OLED + "BUTTONS = {'mode': 14, \"mode\": 15}", "line 4: BUTTONS has 'mode' twice"),
        ("CORES = 1\nAUTORUN = 'nonsense'", "line 2: AUTORUN must begin with one of maze, info"),
        ("AUTORUN = 'level 3'", "AUTORUN must begin"),
        (LCD.replace(', "dc": 6', ""), "line 3: SPI needs dc"),
        (STRIP.replace("8)", "16)"), "line 2: .*a row of 8x8 modules"),
        (STRIP.replace('"cs"', '"dc"'), "line 3: a max7219 needs SPI, with the pin cs"),
        (STRIP + "ZIGZAG = True", 'line 4: ZIGZAG is only for PANEL = "ws2812"'),
        (STRIP + "START = 'play'", "line 4: START must be one of scroll, puzzle$"),
        ("PANEL = 'ws2812'\nSIZE = (8, 8)", "line 1: a ws2812 needs NEOPIXEL"),
        ("PANEL = 'ws2812'\nSIZE = (64, 32)", "line 2: .*1024 pixels at most"),
        ("CLOCK = 199_999_000", "cannot make"),
    ],
)
def test_a_mistake_is_named(text, mistake):
    with pytest.raises(EllerError, match=mistake):
        boardfile.parse("mine.py", text)


def test_a_panels_name_may_be_in_capitals():
    assert boardfile.parse("mine.py", OLED.replace("ssd", "SSD")).settings["PANEL"] == "ssd1306"


def test_an_lcd_can_be_left_uninverted():
    assert boardfile.parse("mine.py", LCD + "INVERT = False").settings["INVERT"] is False
