"""A globe from its name, its Traveller code or its diameter."""

import re
import unicodedata
from functools import lru_cache

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.terrain import PHOTOGRAPHS, Planet
from blastmap.geometry.worlds.globe import Globe
from blastmap.units import LETTER_DIGITS, parse_length, plain_signs, show_length

UWP_SIZE_M = 1_600_000
# A planetoid, a ring's largest body and a small moon. The codes give no figure: these are ours.
SMALL_SIZES_M = {"0": 400_000, "R": 100_000, "S": 800_000}
# A world whose air is not given is bare rock, with craters up to this diameter and desert beyond.
LARGEST_AIRLESS_M = 5_000_000
DIAMETERS_M = (100.0, 1e10)
FLAT = "flat"
LARGEST_SIZE = LETTER_DIGITS["W"]
LONGEST_TEXT = 200
# Starport, size, atmosphere, water and people have few digits each, so that a word is not a UWP.
_UWP = re.compile(
    r"\b[A-HXY](?P<size>[0-9A-Z])[0-9A-H][0-9A][0-9A-F][0-9A-Z]{2}(?: ?-? ?[0-9A-Z])?\b", re.I
)
_SIZE = re.compile(r"(?:^|\bsize ?)(?P<size>[0-9A-Z])\)?$", re.I)
# A sector's listing may have its own short name and a subsector's letter before the hex.
_HEX = re.compile(r"^(?:\S{4} [A-P] )?\d{4}(?: |$)| \d{4}$")
_AROUND_A_NAME = " ,:;-(["

EARTH = Globe("Earth", 6_378_137.0, 1 / 298.257223563, base_map="earth", has_towns=True)
NAMED = {
    "earth": EARTH,
    "moon": Globe("The Moon", PHOTOGRAPHS["moon"].radius_m, ground=PHOTOGRAPHS["moon"]),
    "mars": Globe("Mars", 3_389_500.0),
}


@lru_cache(maxsize=64)
def parse_globe(text: str, roll: int = 0) -> Globe:
    """A known world; or a Traveller UWP, its size digit or a diameter, after any name.

    All but the known worlds are generated, and each roll gives another planet.

    >>> parse_globe("A788899-C").radius_m, parse_globe("Ceres 940 km").name
    (5600000.0, 'Ceres, 940 km across')
    """
    tidy = plain_signs(text)
    if named := NAMED.get(tidy.lower().removeprefix("the ")):
        return named
    if len(tidy) <= LONGEST_TEXT and tidy.isprintable():
        # A sector's listing has a hex number before the UWP, and trade codes after it.
        if matches := [*_SIZE.finditer(tidy), *_UWP.finditer(tidy)]:
            return _of_size(matches[-1], text, roll)
        for gap in re.finditer(r"^|[ (](?=[\d.])", tidy):
            name, length = tidy[: gap.start()], tidy[gap.end() :].removesuffix(")")
            if (diameter := _length(length)) is not None and (not name or name[0].isalpha()):
                return _of_diameter(diameter, name.strip(_AROUND_A_NAME), text, roll)
    raise BlastmapError(
        f"{quoted(text)} is not a world. Use earth, moon, mars, {FLAT}, a UWP such as "
        "A788899-C, size 3, or a diameter such as 1000 km."
    )


def _of_size(match: re.Match[str], text: str, roll: int) -> Globe:
    digit = match["size"].upper()
    diameter = SMALL_SIZES_M.get(digit) or LETTER_DIGITS.get(digit, 0) * UWP_SIZE_M
    if not 0 < diameter <= LARGEST_SIZE * UWP_SIZE_M:
        raise BlastmapError(
            f"{quoted(text)} has size {digit}, which gives no diameter. "
            "Give the diameter instead, such as 500 km."
        )
    uwp = "" if match.re is _SIZE else match[0].upper()
    code = uwp or f"Size {digit}"
    name = _HEX.sub("", match.string[: match.start()].strip(_AROUND_A_NAME))
    title = f"{name} ({code})" if name else code
    ground = _planet(name, uwp, diameter, roll)
    return Globe(f"{title}, {show_length(diameter)} across", diameter / 2, ground=ground)


def _of_diameter(diameter: float, name: str, text: str, roll: int) -> Globe:
    if not DIAMETERS_M[0] <= diameter <= DIAMETERS_M[1]:
        low, high = map(show_length, DIAMETERS_M)
        raise BlastmapError(f"A world is {low} to {high} across, not {quoted(text)}.")
    across = show_length(diameter)
    title = f"{name}, {across} across" if name else f"A {across} world"
    return Globe(title, diameter / 2, ground=_planet(name, "", round(diameter), roll))


def _planet(name: str, uwp: str, diameter_m: int, roll: int) -> Planet:
    """Only letters and digits count towards its seed, in whichever case."""
    text = unicodedata.normalize("NFKC", f"{name}{uwp or diameter_m}").casefold()
    seed = Planet.seed_of("".join(filter(str.isalnum, text)), roll)
    if uwp:
        return Planet(seed, diameter_m, uwp[0], *uwp[2:5])
    return Planet(seed, diameter_m, "X", "0" if diameter_m <= LARGEST_AIRLESS_M else "5", "0", "0")


def _length(text: str) -> float | None:
    try:
        return parse_length(text)
    except BlastmapError:
        return None
