"""Facts about the chip: its clock, and what each pin can do (RP2040 datasheet, GPIO functions)."""

CLOCK_RANGE = (52_800_000, 250_000_000)  # USB fails below that (errata RP2040-E16 and RP2350-E12).


def is_pico_pin(pin: object) -> bool:
    """GP23 and GP24 are used inside the board."""
    return type(pin) is int and 0 <= pin <= 28 and pin not in (23, 24)


def uart_number(pin: int) -> int:
    return (pin + 4) // 8 % 2


def spi_number(pin: int) -> int:
    return pin // 8 % 2


def i2c_number(pin: int) -> int:
    return pin // 2 % 2
