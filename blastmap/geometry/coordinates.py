"""Coordinates as people paste them. What could be read two ways is refused."""

import math
import re
import unicodedata
from typing import NamedTuple

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.worlds import Position
from blastmap.units import plain_signs

_MARKS = str.maketrans("º˚′’‘´`″”“", "°°'''''\"\"\"")
_NUMBER = r"(?:\d+(?:[.,]\d+)?|\.\d+)"
_SIXTIETHS = r"\d\d?(?:[.,]\d+)?"
_ANGLE = re.compile(
    rf"(?P<before>[NSEW])? ?(?P<sign>[+-])?(?P<degrees>{_NUMBER}(?:E[+-]\d\d?)?)"
    rf"(?:(?:(?P<mark> ?[°:] ?)| )(?P<minutes>{_SIXTIETHS})"
    rf"(?:(?: ?[':] ?| )(?P<seconds>{_SIXTIETHS}) ?\"?| ?')?| ?°)? ?(?P<after>[NSEW])?"
)
_LABEL = r'"?(LAT|LATITUDE|LONG?|LNG|LONGITUDE)\b"? ?[:=]? ?'
_LABELLED = re.compile(rf"{_LABEL}(.+?) ?[,;/]? ?{_LABEL}(.+)")
# Without one of these a text is no pair, as most names of towns are not.
_TELLTALE = re.compile(r"\d|\b[Ll][Aa][Tt]")
_PLAIN = re.compile(r"-?\d{1,12}(?:[.,]\d+)?")
# Other ways to write an angle, and what each becomes.
_RESPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"^(?:GPS|COORDINATES|COORDS|LAT[/, ]+LO?NG?)\b ?[:=]? ?", ""),
        (r"^@(.+?)(?:,[\d.]+[ZM])?$", r"\1"),
        (r"(?<![A-Z])(?:([NS])(?:OR|OU)TH|([EW])(?:AS|ES)T)\b", r"\1\2"),
        (r"(\d) ?D ?(\d\d?) ?M ?([\d.]+) ?S(?= ?[NSEW])", r"\1°\2'\3"),
        (r"(?<=\d) ?DEG(?:REES?)?\b", "°"),
        (r"(?<=\d) ?MIN(?:UTES?)?\b", "'"),
        (r"(?<=\d) ?SEC(?:ONDS?)?\b", '"'),
        # Charts and flight plans: 48-51-30N and 485130N.
        (r"(?<![\d.])(\d+)-([\d.]+)(?:-([\d.]+))? ?(?=[NSEW])", r"\1 \2 \3"),
        (r"(?<=[NSEW]) ?(\d+)-(\d[\d.]*)(?:-([\d.]+))?", r"\1 \2 \3"),
        (r"(?<![\d.,])(\d\d)(\d\d(?:\.\d+)?)(\d\d(?:\.\d+)?)??,?(?=[NS])", r"\1 \2 \3"),
        (
            r"(?:(?<![\d.,])|(?<=[NS],))(\d{3})(\d\d(?:\.\d+)?)(\d\d(?:\.\d+)?)??,?(?=[EW]$)",
            r"\1 \2 \3",
        ),
    )
]
# Wikipedia rounds one of its forms to the minute.
SAME_PLACE_DEGREES = 1 / 60


class _Angle(NamedTuple):
    degrees: float
    letter: str
    bare_parts: int
    """How many minutes and seconds it has that only spaces set apart."""


def parse_coordinates(text: str) -> Position | None:
    """Two coordinates, latitude first unless letters say otherwise. None if it is not a pair.

    >>> parse_coordinates("48,858 2,294"), parse_coordinates("2°W 51°30'N")
    ((48.858, 2.294), (51.5, -2.0))
    """
    if len(text) > 200 or not _TELLTALE.search(unicodedata.normalize("NFKC", text)):
        return None
    tidy = _tidy(text).strip("()[]{}<> ").removesuffix(".")
    # Wikipedia gives one place in two or three forms, the most exact last.
    forms = tidy.split(" / ")
    pairs = [pair for form in forms if (pair := _pair(form, text))] if forms[1:] else []
    if len(pairs) == len(forms):
        if max(math.dist(pairs[0], pair) for pair in pairs) > SAME_PLACE_DEGREES:
            raise BlastmapError(f"{quoted(text)} gives different places. Keep one of them.")
        return pairs[-1]
    return _pair(tidy, text)


def _pair(tidy: str, text: str) -> Position | None:
    if labelled := _LABELLED.fullmatch(tidy):
        return _by_labels(*labelled.groups())
    readings = set()
    for cut in range(1, len(tidy)):
        gap = re.match(r" ?[,;/] ?| ", tidy[cut:])
        if gap or tidy[cut - 1] in "NSEW" or tidy[cut] in "NSEW":
            first, second = _angle(tidy[:cut]), _angle(tidy[cut + (gap.end() if gap else 0) :])
            is_parted = bool(gap and gap[0].strip())
            if first and second and (pair := _ordered(first, second, is_parted=is_parted)):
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
    if angle is None or angle.letter not in letters:
        raise BlastmapError(f"{quoted(text)} is not an angle. Write degrees, such as -48.858.")
    return angle.degrees


def _by_labels(first_label: str, first: str, second_label: str, second: str) -> Position | None:
    texts = {first_label.startswith("LAT"): first, second_label.startswith("LAT"): second}
    if len(texts) < 2:
        return None
    return parse_angle(texts[True], "NS"), parse_angle(texts[False], "EW")


def _tidy(text: str) -> str:
    # NFKC gives the wide digits of East Asian keyboards their usual forms.
    tidy = unicodedata.normalize("NFKC", plain_signs(text).translate(_MARKS))
    tidy = tidy.replace("''", '"').upper()
    for pattern, plain in _RESPELLINGS:
        tidy = pattern.sub(plain, tidy)
    return " ".join(tidy.split())


def _angle(text: str) -> _Angle | None:
    match = _ANGLE.fullmatch(text)
    if not match or (match["before"] and match["after"]):
        return None
    letter = match["before"] or match["after"] or ""
    parts = [match[part] for part in ("degrees", "minutes", "seconds") if match[part]]
    degrees, *sixtieths = (float(part.replace(",", ".")) for part in parts)
    if (
        (letter and match["sign"])
        or not all(part.isdigit() for part in parts[:-1])
        or any(part >= 60 for part in sixtieths)
    ):
        return None
    degrees += sum(part / 60**place for place, part in enumerate(sixtieths, start=1))
    is_negative = match["sign"] == "-" or letter in ("S", "W")
    bare_parts = 0 if letter or match["mark"] else len(sixtieths)
    return _Angle(-degrees if is_negative else degrees, letter, bare_parts)


def _ordered(first: _Angle, second: _Angle, *, is_parted: bool) -> Position | None:
    # A row of bare numbers is minutes and seconds only if a comma or the like parts equal halves.
    if first.bare_parts != second.bare_parts or (first.bare_parts and not is_parted):
        return None
    if not first.letter and not second.letter:
        return first.degrees, second.degrees
    for lat, lon in ((first, second), (second, first)):
        if lat.letter in ("N", "S") and lon.letter in ("E", "W"):
            return lat.degrees, lon.degrees
    return None
