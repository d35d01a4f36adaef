"""Looking up a town by name in the shipped list."""

import gzip
import re
import unicodedata
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

from blastmap.errors import BlastmapError, either, quoted
from blastmap.files import shipped
from blastmap.geometry.worlds import Position

# A town's other name wins over a namesake's own only if the town is this much larger.
OWN_NAME_WEIGHT = 20
_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "’": "", "'": ""})


class Town(NamedTuple):
    title: str
    at: Position
    population: int
    names: list[str]
    areas: list[str]
    """The folded names and codes of its region and country."""


def fold(name: str) -> str:
    """A name without accents, case or punctuation.

    >>> fold("St. Gallen"), fold("Łódź")
    ('saint gallen', 'lodz')
    """
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_LETTERS))
    words = re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c)))
    return " ".join({"st": "saint", "ft": "fort"}.get(word, word) for word in words)


@cache
def _gazetteer() -> str:
    """A line for each town. It is searched as text, which is quicker than building an index."""
    return gzip.decompress(shipped("data/towns.tsv.gz").read_bytes()).decode()


def _named(name: str) -> list[Town]:
    text, towns = _gazetteer(), []
    for match in re.finditer(re.escape(f"|{name}|"), text):
        start = text.rfind("\n", 0, match.start()) + 1
        title, lat, lon, population, names, areas = text[start : text.find("\n", start)].split("\t")
        at = float(lat), float(lon)
        towns.append(Town(title, at, int(population), names.split("|")[1:-1], areas.split(";")))
    return towns


@lru_cache(maxsize=1024)
def positions_of(title: str) -> list[Position]:
    """Where the towns with exactly this title are."""
    rows = re.findall(rf"\n{re.escape(title)}\t([^\t]+)\t([^\t]+)", "\n" + _gazetteer())
    return [(float(lat), float(lon)) for lat, lon in rows]


@lru_cache(maxsize=1024)
def find_town(text: str) -> Town:
    """The largest town of a name, within the region or country that follows it, if one does."""
    name, *areas = (fold(part) for part in text[:200].split(","))
    words = name.split()
    # Without a comma, as in "Paris Texas", the last words may be the area.
    for cut in range(len(words), 0, -1):
        name = " ".join(words[:cut])
        wanted = {area for area in (*areas, " ".join(words[cut:])) if area}
        if towns := [town for town in _named(name) if wanted <= set(town.areas)]:
            weights = [t.population * OWN_NAME_WEIGHT ** (t.names[0] == name) for t in towns]
            return towns[weights.index(max(weights))]
    raise BlastmapError(
        f"{quoted(text)} is neither coordinates nor a known town. {_suggestion(' '.join(words))}"
    )


def _suggestion(name: str) -> str:
    similar = re.findall(rf"\t\|({re.escape(name[:2])}[^|]*)\|", _gazetteer()) if name else []
    for close in get_close_matches(name, similar, n=1, cutoff=0.8):
        return f"Did you mean {either(town.title for town in _named(close)[:1])}?"
    return "Write it like 48.858, 2.294, or name a town of 15,000 people or more."
