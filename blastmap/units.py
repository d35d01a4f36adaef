"""Numbers, yields, lengths and weights, read as people type them and shown as they read them."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Literal

from blastmap.errors import BlastmapError, quoted

Units = Literal["metric", "imperial"]
System = Units | Literal["feet"]
"""Feet cannot be chosen: they come with a grid of so many feet."""
LengthUnit = tuple[str, float]
"""Its name, and its size in metres."""

YARD_M = 0.9144
MILE_M = 1609.344
POUND_KG = 0.45359237
POUND_KT = POUND_KG / 1e6
SHORT_TON_LB = 2000.0
LARGEST = 1e18
# Traveller's digits run on through the alphabet, without I and O.
LETTER_DIGITS = {digit: n for n, digit in enumerate("0123456789ABCDEFGHJKLMNPQRSTUVWXYZ")}


def _spellings(sizes: Mapping[str, float]) -> dict[str, float]:
    return {word: size for words, size in sizes.items() for word in words.split()}


KILOTONS = _spellings({
    "g gram gramme": 1e-9,
    "oz ounce": POUND_KT / 16,
    "lb pound": POUND_KT,
    "kg kilo kilogram": 1e-6,
    "t ton tonne": 1e-3,
    "kt kton kiloton kilotonne": 1.0,
    "mt mton megaton megatonne": 1e3,
    "gt gigaton gigatonne": 1e6,
    "tt teraton teratonne": 1e9,
})  # fmt: skip
METRES = _spellings({
    "mm millimetre millimeter": 0.001,
    "cm centimetre centimeter": 0.01,
    "m metre meter": 1.0,
    "km kilometre kilometer": 1000.0,
    'in inch inches " ″ ”': 0.0254,
    "ft foot feet ' ′ ’": 0.3048,
    "yd yard": YARD_M,
    "mi mile": MILE_M,
})  # fmt: skip
# The units whose size a rulebook decides.
SPELLINGS = {
    "″": tuple(word for word, size in METRES.items() if size == METRES["inch"]),
    "hexes": ("hex", "hexes"),
}
POUNDS = _spellings({
    "g gram gramme": 0.001 / POUND_KG,
    "oz ounce": 1 / 16,
    "lb pound": 1.0,
    "kg kilo kilogram": 1 / POUND_KG,
    "t ton": SHORT_TON_LB,
    "tonne": 1000 / POUND_KG,
})  # fmt: skip

# The small and the large unit of length in each system.
LENGTH_UNITS: dict[System, tuple[LengthUnit, LengthUnit]] = {
    "metric": (("m", 1.0), ("km", 1000.0)),
    "imperial": (("yd", YARD_M), ("mi", MILE_M)),
    "feet": (("ft", METRES["ft"]), ("mi", MILE_M)),
}
_YIELD_UNITS = (("Tt", 1e9), ("Gt", 1e6), ("Mt", 1e3), ("kt", 1.0))

# Text copied from a web page may also carry marks that cannot be seen.
_UNSEEN = "\u200b\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2069\ufeff"
_PLAIN_SIGNS = str.maketrans("−–—‐‑", "-----", _UNSEEN)
_QUANTITY = re.compile(
    r"(?P<sign>[+-]?) ?(?P<digits>[.,]?\d(?:[\d.,]|[ '’](?=\d{3}))*)(?P<power>e[+-]?\d{1,3})?"
    r"[ -]?(?P<unit>\D*)"
)
_OF_TNT = re.compile(r"(?<=[a-z])( of)? tnt$", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>[., '’])\d{3}(?:(?P=mark)\d{3})*(?P<rest>[.,]\d*)?")


def plain_signs(text: str) -> str:
    """Turn a word processor's dashes and spaces into the keyboard's."""
    return " ".join((text if text.isascii() else text.translate(_PLAIN_SIGNS)).split())


def _split(text: str) -> tuple[float, str] | None:
    """The number in a text and the unit after it."""
    match = _QUANTITY.fullmatch(plain_signs(text).lower()) if len(text) < 100 else None
    if not match:
        return None
    digits = match["digits"]
    grouped = _GROUPED.fullmatch(digits)
    # One point alone is a decimal point, and one comma before three digits groups thousands.
    if grouped and not re.fullmatch(r"\d+\.\d+", digits):
        if (grouped["rest"] or "").startswith(grouped["mark"]):
            return None
        digits = digits.replace(grouped["mark"], "")
    try:
        number = float(match["sign"] + digits.replace(",", ".") + (match["power"] or ""))
    except ValueError:
        return None
    return (number, match["unit"].strip(" .")) if abs(number) <= LARGEST else None


def _measure(text: str, units: Mapping[str, float]) -> float | None:
    if split := _split(text):
        number, unit = split
        size = units.get(unit) or (units.get(unit.removesuffix("s")) if len(unit) > 2 else None)
        if size:
            return number * size
        if number == 0 and not unit:
            return 0.0
    return None


def parse_number(text: str) -> float:
    """Read a bare number.

    >>> parse_number("1,000"), parse_number("0,125"), parse_number("1.234,5")
    (1000.0, 0.125, 1234.5)
    """
    number = _measure(text, {"": 1.0})
    if number is None:
        raise BlastmapError(f"{quoted(text)} is not a number. Write one such as 12.")
    return number


def parse_lettered(text: str) -> float:
    """Read a number that may be one of Traveller's letter digits.

    >>> parse_lettered("F"), parse_lettered("j"), parse_lettered("12")
    (15, 18, 12.0)
    """
    number = LETTER_DIGITS.get(text.strip().upper()) or _measure(text, {"": 1.0})
    if number is None:
        raise BlastmapError(
            f"{quoted(text)} is not a number. Write one such as 12, or a letter from A for 10 to Z "
            "for 33, but not I or O."
        )
    return number


def parse_yield(text: str, units: Mapping[str, float] = KILOTONS) -> float:
    """Read a yield, in kilotons. A bare number is kilotons already.

    >>> parse_yield("0,1 mt"), parse_yield("500 t")
    (100.0, 0.5)
    """
    kilotons = _measure(_OF_TNT.sub("", text), {**units, "": 1.0})
    if kilotons is None or kilotons < 1 / LARGEST:
        raise BlastmapError(
            f"{quoted(text)} is not a yield. Write one above zero, such as 100 kt or 500 lb."
        )
    return kilotons


def parse_length(text: str, units: Mapping[str, float] = METRES) -> float:
    """Read a length, in metres. Only zero needs no unit: the games disagree on which is usual.

    >>> parse_length("2 miles")
    3218.688
    """
    metres = _measure(text, units)
    if metres is None or metres < 0:
        raise BlastmapError(
            f"{quoted(text)} is not a length. Write one with its unit, such as 12 km, 30 m, "
            "700 yd or 2 mi."
        )
    return metres


def parse_weight(text: str) -> float:
    """Read a weight, in pounds. A ton is GURPS's 2,000 lb, and a tonne is metric."""
    pounds = _measure(text, POUNDS)
    if pounds is None or pounds < 0.001:
        raise BlastmapError(
            f"{quoted(text)} is not a weight. Write one with its unit, such as 150 lb or 14 tons."
        )
    return pounds


def round_half_up(number: float) -> int:
    return round_down(number + 0.5)


def round_down(number: float) -> int:
    """Round down, but not for a float's last digit: 1,100 / 1.1 is 1,000."""
    return math.floor(round(number, 9))


def show_number(number: float, figures: int = 4) -> str:
    """A number to so many figures, never with an exponent and never losing a whole digit.

    >>> show_number(12762.2), show_number(0.0123456, 2)
    ('12,762', '0.012')
    """
    decimals = max(0, figures - 1 - math.floor(math.log10(abs(number)))) if number else 0
    text = f"{number:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def counted(amount: float, unit: str) -> str:
    """An amount and its unit.

    >>> counted(1, "rad"), counted(2500, "rad")
    ('1 rad', '2,500 rads')
    """
    number = show_number(amount)
    return f"{number} {unit}{'s' * (number != '1')}"


def show_yield(kilotons: float) -> str:
    """A yield in the unit that suits it.

    >>> show_yield(2500), show_yield(0.001), show_yield(500 * POUND_KT)
    ('2.5 Mt', '0.001 kt', '500 lb')
    """
    if kilotons < 0.001:
        return f"{show_number(kilotons / POUND_KT, 6)} lb"
    unit, size = next((pair for pair in _YIELD_UNITS if kilotons >= pair[1]), _YIELD_UNITS[-1])
    return f"{show_number(kilotons / size, 6)} {unit}"


def length_unit(metres: float, units: System) -> tuple[str, float]:
    """The unit that suits a length, and its size in metres."""
    small, large = LENGTH_UNITS[units]
    return large if metres >= large[1] else small


def show_length(metres: float, units: System = "metric") -> str:
    unit, size = length_unit(metres, units)
    return f"{show_number(round(metres / size, 3), 3 if unit == 'ft' else 4)} {unit}"


def square_unit(metres: float) -> LengthUnit | None:
    """The yards or feet that a grid square's side was probably given in."""
    for unit in ("yd", "ft"):
        count = metres / METRES[unit]
        if count < 100 and math.isclose(count, round(count)):
            return unit, METRES[unit]
    return None


def show_square(metres: float, units: System) -> str:
    """
    >>> show_square(1.524, "metric"), show_square(0.9144, "metric"), show_square(2, "metric")
    ('5 ft', '1 yd', '2 m')
    """
    unit = square_unit(metres)
    return f"{round(metres / unit[1])} {unit[0]}" if unit else show_length(metres, units)


def say_length(metres: float, units: Sequence[LengthUnit], *, exactly: bool = False) -> str:
    """In the largest of some units that it fills, and rounded as a GM would say it.

    >>> yards = LENGTH_UNITS["imperial"]
    >>> [say_length(metres, yards) for metres in (1.4, 4.576, 813.2, 3218.7, 20_000)]
    ['1.5 yd', '5 yd', '889 yd', '2 mi', '12.4 mi']
    """
    name, size = next((u for u in reversed(units) if metres >= 0.9999 * u[1]), units[0])
    count = metres / size
    has_tenths = count < (3 if size < 10 else 100)
    number = show_number(round(count, 3 if exactly else int(has_tenths)))
    name = "hex" if (name, number) == ("hexes", "1") else name
    return number + name if name == "″" else f"{number} {name}"


def show_area(square_metres: float, units: System = "metric") -> str:
    unit, size = length_unit(math.sqrt(square_metres) * 4, units)
    return f"{show_number(square_metres / size**2, 3)} {unit}²"


def show_chance(chance: float) -> str:
    """A probability in per cent. Only a certainty reads as 0% or 100%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{chance * 100:.1f}".removesuffix(".0") + "%"


def round_length(at_least_m: float, units: System) -> tuple[float, str]:
    """The next length of 1, 2 or 5 times a power of ten, in metres and as text."""
    unit, size = length_unit(at_least_m, units)
    power = 10.0 ** math.floor(math.log10(at_least_m / size))
    number = next(step * power for step in (1, 2, 5, 10) if step * power * size >= at_least_m)
    return number * size, f"{show_number(number)} {unit}"
