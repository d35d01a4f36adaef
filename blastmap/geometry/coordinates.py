"""Coordinates as people paste them. What could be read two ways is refused."""

import re
from urllib.parse import unquote_plus

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.worlds import Position
from blastmap.units import plain_signs

_MARKS = str.maketrans("º˚′’‘´`″”“", "°°'''''\"\"\"")
_NUMBER = r"(?:\d+(?:[.,]\d+)?|\.\d+)"
_ANGLE = re.compile(
    rf"(?P<before>[NSEW])? ?(?P<sign>[+-])?(?P<degrees>{_NUMBER}(?:E[+-]\d\d?)?)"
    rf"(?:(?:(?P<mark> ?[°:] ?)| )(?P<minutes>{_NUMBER})"
    rf"(?:(?: ?[':] ?| )(?P<seconds>{_NUMBER}) ?\"?| ?')?| ?°)? ?(?P<after>[NSEW])?"
)
_LABEL = r'"?(LAT|LATITUDE|LONG?|LNG|LONGITUDE)\b"? ?[:=]? ?'
_LABELLED = re.compile(rf"{_LABEL}(.+?) ?[,;/]? ?{_LABEL}(.+)")
_PLAIN = re.compile(r"-?\d{1,12}(?:[.,]\d+)?")
_PAIR = r"(?P<lat>-?\d+(?:\.\d+)?), ?(?P<lon>-?\d+(?:\.\d+)?)"
# A marked point is listed before the centre of the view.
_LINKS = [
    re.compile(pattern)
    for pattern in (
        r"!3d(?P<lat>-?[\d.]+)!4d(?P<lon>-?[\d.]+)",
        r"(?=.*[?&]mlat=(?P<lat>-?[\d.]+))(?=.*[?&]mlon=(?P<lon>-?[\d.]+))",
        rf"[?&](?:q|query|ll|destination|center)=(?:loc:)?{_PAIR}",
        rf"/(?:place|search)/{_PAIR}",
        rf"@{_PAIR}",
        r"map=[\d.]+/(?P<lat>-?[\d.]+)/(?P<lon>-?[\d.]+)",
        # Android writes 0,0 where the place is in a search after it.
        rf"(?i)^geo:(?!0,0\?){_PAIR}",
    )
]


def parse_coordinates(text: str) -> Position | None:
    """Two coordinates, latitude first unless letters say otherwise. None if it is not a pair.

    >>> parse_coordinates("48,858 2,294"), parse_coordinates("2°W 51°30'N")
    ((48.858, 2.294), (51.5, -2.0))
    """
    if re.match(r"\s*(https?://|www\.|geo:|[\w.-]{1,99}\.[a-z]+/)", text, re.IGNORECASE):
        return _from_link(text.strip()[:2000])
    if len(text) > 200:
        return None
    tidy = _tidy(text).strip("()[]{} ")
    if labelled := _LABELLED.fullmatch(tidy):
        return _by_labels(*labelled.groups())
    readings = set()
    for cut in range(1, len(tidy)):
        gap = re.match(r" ?[,;/] ?| ", tidy[cut:])
        if gap or tidy[cut - 1] in "NSEW" or tidy[cut] in "NSEW":
            first, second = _angle(tidy[:cut]), _angle(tidy[cut + (gap.end() if gap else 0) :])
            if first and second and (pair := _ordered(first, second)):
                readings.add(pair)
    if len(readings) > 1 or (readings and re.fullmatch(r"-?\d+,0\d+", tidy)):
        raise BlastmapError(
            f"{quoted(text)} can be read in more than one way. Write it like 48.858, 2.294."
        )
    return readings.pop() if readings else None


def parse_angle(text: str, letters: str) -> float:
    """One coordinate, whose letter, if it has one, must be among `letters`."""
    if _PLAIN.fullmatch(text):
        return float(text.replace(",", "."))
    angle = _angle(_tidy(text)) if len(text) < 80 else None
    if angle is None or angle[1] not in letters:
        raise BlastmapError(f"{quoted(text)} is not an angle. Write degrees, such as -48.858.")
    return angle[0]


def _by_labels(first_label: str, first: str, second_label: str, second: str) -> Position | None:
    texts = {first_label.startswith("LAT"): first, second_label.startswith("LAT"): second}
    if len(texts) < 2:
        return None
    return parse_angle(texts[True], "NS"), parse_angle(texts[False], "EW")


def _tidy(text: str) -> str:
    return plain_signs(text).translate(_MARKS).replace("''", '"').upper()


def _angle(text: str) -> tuple[float, str] | None:
    """An angle in degrees, and its compass letter if it has one."""
    match = _ANGLE.fullmatch(text)
    if not match or (match["before"] and match["after"]):
        return None
    letter = match["before"] or match["after"] or ""
    parts = [match[part] for part in ("degrees", "minutes", "seconds") if match[part]]
    degrees, *sixtieths = (float(part.replace(",", ".")) for part in parts)
    if (
        (letter and match["sign"])
        or (sixtieths and not (letter or match["mark"]))
        or not all(part.isdigit() for part in parts[:-1])
        or any(part >= 60 for part in sixtieths)
    ):
        return None
    degrees += sum(part / 60**place for place, part in enumerate(sixtieths, start=1))
    return (-degrees if match["sign"] == "-" or letter in ("S", "W") else degrees), letter


def _ordered(first: tuple[float, str], second: tuple[float, str]) -> Position | None:
    if not first[1] and not second[1]:
        return first[0], second[0]
    for lat, lon in ((first, second), (second, first)):
        if lat[1] in ("N", "S") and lon[1] in ("E", "W"):
            return lat[0], lon[0]
    return None


def _from_link(link: str) -> Position:
    for pattern in _LINKS:
        if match := pattern.search(unquote_plus(link)):
            return parse_angle(match["lat"], ""), parse_angle(match["lon"], "")
    raise BlastmapError(
        f"The link {quoted(link)} holds no coordinates. If it is a short link, open it and copy "
        "the full address."
    )
