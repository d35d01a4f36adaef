"""The shipped list of towns, in a zip file of which a look-up reads only a few parts.

`towns` has a line for each, largest first: title, latitude, longitude, population, and the lines of
`areas` that name its region and its country. `own` has each one's folded name. `names-N` gives the
lines of the towns that bear each name, and the name's first letter decides N.
"""

import re
import unicodedata
import zipfile
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple

from blastmap.files import shipped
from blastmap.geometry.worlds import Position

PATH = "data/towns.zip"
_LETTERS = str.maketrans("łøđðı", "loddi", "’‘'ʻʼ") | str.maketrans({"æ": "ae", "œ": "oe"})
_ABBREVIATIONS = {"st": "saint", "ste": "sainte", "ft": "fort", "mt": "mount"}
_INITIAL = re.compile(r"\b(\w)\. ?(?=\w\b)")
# From Devanagari on, a mark makes another letter, and is never left out.
_FIRST_SCRIPT_WITH_NEEDED_MARKS = "\u0900"


class Town(NamedTuple):
    title: str
    at: Position
    population: int
    name: str
    region: frozenset[str]
    country: frozenset[str]
    """Its name, and the names and codes of its region and country, are folded."""


def fold(name: str) -> str:
    """A name without accents, case or punctuation.

    >>> fold("St. Gallen"), fold("Łódź"), fold("Washington, D.C."), fold("パリ")
    ('saint gallen', 'lodz', 'washington dc', 'パリ')
    """
    letters = unicodedata.normalize("NFC", "".join(map(_fold_letter, name)))
    if "." in letters:
        letters = _INITIAL.sub(r"\1", letters).replace(".", " ")
    return " ".join([_ABBREVIATIONS.get(word, word) for word in letters.split()])


@lru_cache(maxsize=8192)
def _fold_letter(letter: str) -> str:
    return "".join(
        part if unicodedata.category(part)[0] in "LMN" or part == "." else " "
        for part in unicodedata.normalize("NFKD", letter.casefold().translate(_LETTERS))
        if not unicodedata.combining(part) or part >= _FIRST_SCRIPT_WITH_NEEDED_MARKS
    )


def part_with(name: str) -> str:
    return f"names-{ord(name[0]) % 64}"


def named(name: str) -> list[Town]:
    """The towns that bear a folded name, as their own or as another."""
    return [town(int(line)) for line in _index(part_with(name)).get(name, "").split()]


def own_names() -> list[str]:
    return _lines("own")


def town(line: int) -> Town:
    title, lat, lon, population, region, country = _lines("towns")[line].split("\t")
    at = float(lat), float(lon)
    return Town(title, at, int(population), own_names()[line], _area(region), _area(country))


@cache
def _area(line: str) -> frozenset[str]:
    return frozenset(_lines("areas")[int(line)].split(";"))


@cache
def titles_by_position() -> dict[Position, str]:
    rows = (line.split("\t", 3) for line in reversed(_lines("towns")))
    return {(float(lat), float(lon)): title for title, lat, lon, _ in rows}


@cache
def _index(part: str) -> dict[str, str]:
    cells = _read(part).replace("\n", "\t").split("\t")
    return dict(zip(cells[::2], cells[1::2], strict=True))


@cache
def _lines(part: str) -> list[str]:
    return _read(part).split("\n")


def _read(part: str) -> str:
    return _archive().read(part).decode()


@cache
def _archive() -> zipfile.ZipFile:
    return zipfile.ZipFile(BytesIO(shipped(PATH).read_bytes()))
