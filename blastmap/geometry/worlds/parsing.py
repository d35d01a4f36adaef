"""A globe from its name, its Traveller code or its diameter."""

import re
from functools import lru_cache

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.worlds.globe import Globe
from blastmap.units import parse_length, show_length

UWP_SIZE_M = 1_600_000
DIAMETERS_M = (100.0, 1e10)
FLAT = "flat"
_UWP = re.compile(r"[A-HXY](?P<size>[0-9A-Z])[0-9A-Z]{5}(?:[- ]?[0-9A-Z])?")
_SIZE = re.compile(r"(?:SIZE ?)?(?P<size>[0-9A-Z])")
# Traveller's digits run on through the alphabet, without I and O.
_UWP_DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVW"

EARTH = Globe("Earth", 6_378_137.0, 1 / 298.257223563, base_map="earth", has_towns=True)
NAMED = {"earth": EARTH, "moon": Globe("The Moon", 1_737_400.0), "mars": Globe("Mars", 3_389_500.0)}


@lru_cache(maxsize=64)
def parse_globe(text: str) -> Globe:
    """A named world, a Traveller UWP or its size digit, or a diameter.

    >>> parse_globe("A788899-C").radius_m, parse_globe("1000km").radius_m
    (5600000.0, 500000.0)
    """
    text = text.strip()
    if named := NAMED.get(text.lower().removeprefix("the ")):
        return named
    if uwp := _UWP.fullmatch(text.upper()) or _SIZE.fullmatch(text.upper()):
        size = _UWP_DIGITS.find(uwp["size"])
        # R and S are the codes for a ring and a small moon, not digits.
        if size <= 0 or uwp["size"] in "RS":
            raise BlastmapError(
                f"{quoted(text)} has size {uwp['size']}, which gives no diameter. "
                "Give the diameter instead, such as 500 km."
            )
        title = f"Size {uwp['size']}" if uwp.re is _SIZE else text.upper()
        return Globe(f"{title}, {show_length(size * UWP_SIZE_M)} across", size * UWP_SIZE_M / 2)
    try:
        diameter = parse_length(text)
    except BlastmapError:
        raise BlastmapError(
            f"{quoted(text)} is not a world. Use earth, moon, mars, {FLAT}, a UWP such as "
            "A788899-C, size 3, or a diameter such as 1000 km."
        ) from None
    if not DIAMETERS_M[0] <= diameter <= DIAMETERS_M[1]:
        low, high = map(show_length, DIAMETERS_M)
        raise BlastmapError(f"A world is {low} to {high} across, not {quoted(text)}.")
    return Globe(f"A {show_length(diameter)} world", diameter / 2)
