"""Grid references on Earth: plus codes, MGRS and UTM. Each library is imported when it is used."""

import re
import warnings
from functools import cache
from typing import TYPE_CHECKING

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.towns import find_towns
from blastmap.geometry.worlds import Position
from blastmap.units import plain_signs

if TYPE_CHECKING:
    from pyproj import Proj

# Bands of 8 degrees from 80° S. The last has 12.
BANDS = "CDEFGHJKLMNPQRSTUVWX"
BAND_SLACK = 0.5
_DIGIT = "[2-9CFGHJMPQRVWX]"
_PLUS_CODE = re.compile(rf"(?i)(?<!\w){_DIGIT}{{4,8}}(?:0*\+|\+{_DIGIT}+)(?![^\W_])(?!\+$)")
_MGRS = re.compile(
    r"(?:MGRS:? ?)?(?P<square>\d\d? ?[A-Z] ?[A-Z]{2}|[ABYZ] ?[A-Z]{2}(?= ?\d{3}))"
    r" ?(?P<east>\d+)(?: (?P<north>\d+))?"
)
_UTM = re.compile(
    r"(?:UTM:? ?)?(?:ZONE:? ?)?(?P<zone>\d\d?) ?(?P<band>NORTH|SOUTH|[A-Z])[,;]? "
    r"(?:E:? ?)?(?P<east>\d{6,7}(?:\.\d+)?) ?M? ?E?[,;]? (?:N:? ?)?(?P<north>\d{1,8}(?:\.\d+)?)"
    r" ?M? ?N?"
)


def parse_reference(text: str) -> Position | None:
    """The middle of the square that a reference names. None if the text is not one."""
    if len(text) > 200:
        return None
    tidy = plain_signs(text).upper()
    if match := _MGRS.fullmatch(tidy):
        return _from_mgrs(match)
    if match := _UTM.fullmatch(tidy):
        return _from_utm(match)
    return parse_plus_code(text)


def parse_plus_code(text: str) -> Position | None:
    """A full code, or a short one with the town that it is near."""
    match = _PLUS_CODE.search(text)
    if not match:
        return None
    from openlocationcode import openlocationcode as olc

    code, town = match[0], text.replace(match[0], " ").strip(" ,+")
    if olc.isShort(code):
        if not town:
            raise BlastmapError(f"The short plus code {quoted(code)} needs its town after it.")
        code = olc.recoverNearest(code, *find_towns(town)[0].at)
    if not olc.isFull(code):
        raise BlastmapError(f"{quoted(code)} is not a plus code. Write one such as 8FW4V75V+8Q.")
    lat, lon = olc.decode(code).latlng()
    return round(lat, 7), round(lon, 7)


def _from_mgrs(match: re.Match[str]) -> Position:
    import mgrs

    fault = BlastmapError(
        f"{quoted(match[0])} is not an MGRS square. Check its letters, and give as many digits "
        "east as north, as in 31U DQ 48252 11935."
    )
    east, north = match["east"], match["north"] or ""
    if north and len(north) != len(east):
        raise fault
    try:
        with warnings.catch_warnings():
            # A square that is outside its band only gets a warning.
            warnings.filterwarnings("error", ".*Latitude Warning")
            lat, lon = mgrs.MGRS().toLatLon(match["square"].replace(" ", "") + east + north)
    except (mgrs.core.MGRSError, RuntimeWarning, ValueError):
        raise fault from None
    return round(lat, 7), round(lon, 7)


def _from_utm(match: re.Match[str]) -> Position:
    zone, east, north = int(match["zone"]), float(match["east"]), float(match["north"])
    if 1 <= zone <= 60 and 100_000 <= east <= 900_000:
        for lowest, highest in _latitudes(match["band"]):
            lon, lat = _projection(zone, is_south=lowest < 0)(east, north, inverse=True)
            if lowest - BAND_SLACK <= lat <= highest + BAND_SLACK and north <= 10_000_000:
                return round(lat, 7), round(lon, 7)
    raise BlastmapError(
        f"{quoted(match[0])} is not in that UTM zone and band. Write them, the easting and then "
        "the northing, as in 31U 448252 5411935."
    )


def _latitudes(band: str) -> list[tuple[int, int]]:
    """What a letter may mean. N and S are hemispheres too, if the point is not in their bands."""
    spans = []
    if len(band) == 1 and band in BANDS:
        lowest = 8 * BANDS.index(band) - 80
        spans.append((lowest, 84 if band == "X" else lowest + 8))
    return spans + {"N": [(0, 84)], "S": [(-80, 0)]}.get(band[0], [])


@cache
def _projection(zone: int, *, is_south: bool) -> "Proj":
    from pyproj import Proj

    return Proj(proj="utm", zone=zone, south=is_south, ellps="WGS84")
