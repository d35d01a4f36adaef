"""The point in a link to a map. Sites disagree on the order of the numbers, so each has its rules.

A link is only read, and never fetched.
"""

import re
from typing import NamedTuple
from urllib.parse import unquote

from blastmap.errors import BlastmapError, either, quoted
from blastmap.geometry.coordinates import parse_coordinates
from blastmap.geometry.references import parse_plus_code
from blastmap.geometry.worlds import Position

LONGEST_LINK = 8000
_LAT, _LON = (rf"(?P<{axis}>-?\d+(?:\.\d+)?)" for axis in ("lat", "lon"))
_LAT_LON, _LON_LAT = f"{_LAT},[ +]?{_LON}", f"{_LON},[ +]?{_LAT}"
# What was typed in the site's search box, which counts if it is coordinates.
_TYPED = r"(?P<typed>[^?&#/@(]+)"


class Site(NamedTuple):
    title: str
    host: str
    patterns: tuple[str, ...]
    """The pin comes first, then the end of a route, and last the centre of the view."""


def _apart(lat: str, lon: str) -> tuple[str, str]:
    """For two parameters, in either order."""
    first, second = f"{lat}={_LAT}", f"{lon}={_LON}"
    return f"[?&]{first}&(?:.*&)?{second}", f"[?&]{second}&(?:.*&)?{first}"


_COUNTRY = r"(?:com?\.)?[a-z]{2,3}"
SITES = (
    Site(
        "Google",
        rf"google\.{_COUNTRY}",
        (
            f"!3d{_LAT}!4d{_LON}",
            f"[?&](?:q|query|destination|daddr)=(?:loc:|[^&@]*@)?{_TYPED}",
            f"/(?:place|search)/{_TYPED}",
            rf"/dir/(?:[^/@]*/)+{_LAT_LON}/?(?:@|data=|\?|$)",
            f"!1d{_LON}!2d{_LAT}(?![.\\d]|!3d)",
            f"[?&](?:viewpoint|cbll)={_LAT_LON}",
            f"@{_LAT_LON}",
            f"[?&](?:center|ll)={_LAT_LON}",
            f"!2d{_LON}!3d{_LAT}",
        ),
    ),
    Site(
        "Apple",
        r"maps\.apple\.com",
        (
            f"[?&]coordinate={_LAT_LON}",
            f"[?&](?:destination|daddr)={_TYPED}",
            f"[?&](?:q|query|address)={_TYPED}",
            f"[?&](?:ll|center)={_LAT_LON}",
            f"[?&]sll={_LAT_LON}",
        ),
    ),
    Site(
        "Bing",
        r"bing\.com",
        (
            rf"[?&](?:sp=point\.|ppois=){_LAT}_{_LON}",
            rf"~pos\.{_LAT}_{_LON}",
            f"[?&](?:q|where1)={_TYPED}",
            f"[?&]cp={_LAT}~{_LON}",
        ),
    ),
    Site(
        "OpenStreetMap",
        r"(?:openstreetmap|osm)\.org",
        (
            *_apart("mlat", "mlon"),
            f"[?&]marker={_LAT_LON}",
            *_apart("lat", "lon"),
            f"[?&](?:query|to)={_TYPED}",
            f"[?&]route=[^&]*;{_LAT_LON}",
            rf"[#&]map=[\d.]+/{_LAT}/{_LON}",
        ),
    ),
    Site(
        "Yandex",
        rf"yandex\.{_COUNTRY}",
        (
            rf"[?&](?:whatshere|poi)\[point\]={_LON_LAT}",
            f"[?&]pt={_LON_LAT}",
            # Its routes and searches, unlike the rest, have latitude first.
            f"[?&]rtext=[^&]*~{_LAT_LON}",
            f"[?&]text={_TYPED}",
            f"[?&]ll={_LON_LAT}",
        ),
    ),
    Site("Waze", r"waze\.com", (rf"[?&]to=ll\.{_LAT_LON}", f"[?&](?:ll|latlng)={_LAT_LON}")),
    Site(
        "GeoHack",
        r"geohack\.toolforge\.org",
        (r"[?&]params=(?P<typed>[\d._]+[NS]_[\d._]+[EW])", f"[?&]params={_LAT};{_LON}"),
    ),
    Site("plus.codes", r"plus\.codes", (f"/{_TYPED}",)),
)
# Android writes 0,0 where the place is in a search after it.
_GEO_PATTERNS = (f"[?&]q={_TYPED}", rf"^(?i:geo):(?!0(?:\.0+)?,0(?:\.0+)?\?){_LAT_LON}")
_SHORT_HOSTS = r"goo\.gl|g\.co|share\.google|maps\.apple|binged\.it|bit\.ly|tinyurl\.com|t\.co"
# A phone's Share button puts the place's name before the link.
_LINK = re.compile(
    r"(?:\bhttps?://|^(?=www\.|[\w.-]{1,99}\.[a-z]+[/?]))(?P<host>[^/?#\s]*).*|^geo:.*",
    re.IGNORECASE,
)


def parse_link(text: str) -> Position | None:
    """None if the text holds no link.

    >>> parse_link("https://yandex.com/maps/?ll=37.6176,55.7558&z=10")
    (55.7558, 37.6176)
    """
    found = _LINK.search(text.strip())
    if not found:
        return None
    link, host = found[0], found["host"]
    if len(link) > LONGEST_LINK:
        raise BlastmapError(f"The link {quoted(link)} is too long. Copy its coordinates instead.")
    address = unquote(link).replace("&amp;", "&")
    for pattern in _GEO_PATTERNS if host is None else _patterns_for(host.lower(), link):
        # Google lists the places that were looked at before the one that is pinned.
        for match in reversed(list(re.finditer(pattern, address))):
            if at := _point(match):
                return at
    raise BlastmapError(
        f"The link {quoted(link)} holds no coordinates. If it is a short link, open it and copy "
        "the full address."
    )


def _patterns_for(host: str, link: str) -> tuple[str, ...]:
    for site in SITES:
        if _is_at(host, site.host):
            return site.patterns
    if _is_at(host, _SHORT_HOSTS):
        return ()
    raise BlastmapError(
        f"The link {quoted(link)} is not from a known map. Copy the coordinates from its page, "
        f"or use a link from {either(site.title for site in SITES)}."
    )


def _is_at(host: str, domain: str) -> bool:
    return bool(re.search(rf"(?:^|\.)(?:{domain})$", host))


def _point(match: re.Match[str]) -> Position | None:
    if typed := match.groupdict().get("typed"):
        return parse_plus_code(typed) or parse_coordinates(re.sub("[+_]", " ", typed))
    return float(match["lat"]), float(match["lon"])
