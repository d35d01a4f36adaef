"""Finding a table's header, and what each of its columns means."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from blastmap.errors import BlastmapError, quoted
from blastmap.formats.sheets import Sheet
from blastmap.rules import RULEBOOKS
from blastmap.rules.fields import Spec
from blastmap.units import KILOTONS, METRES, POUNDS

MOST_ROWS_ABOVE_HEADER = 50

_SPELLINGS = {
    "name": ("name", "burg", "title", "label", "strike", "token", "character", "target"),
    "lat": ("lat", "latitude"),
    "lon": ("lon", "lng", "long", "longitude"),
    "wkt": ("wkt", "geometry"),
    "place": ("at", "place", "location", "coordinates", "position", "town", "city"),
    "x": ("x",),
    "y": ("y",),
    "distance": ("distance", "range"),
    "bearing": ("bearing",),
    "yield": ("yield",),
    "burst": ("burst", "burst_type"),
    "rules": ("rules", "rulebook"),
    "kind": ("kind", "preset"),
}
# Each way to say where, the most exact first.
POSITIONS = (("lat", "lon"), ("wkt",), ("x", "y"), ("place",), ("distance",))
_UNIT_WORDS = KILOTONS.keys() | METRES.keys() | POUNDS.keys() | {"hexes", "deg", "degree"}


class Column(NamedTuple):
    place: int
    heading: str
    unit: str


class Header(NamedTuple):
    sheet: Sheet
    row: int
    headings: list[str]
    columns: dict[str, Column]
    repeated: list[str]

    @property
    def is_of_strikes(self) -> bool:
        return "yield" in self.columns or bool(self.columns.keys() & option_specs().keys())


def option_specs() -> dict[str, Spec]:
    return {n: s for book in RULEBOOKS.values() for n, s in book.option_fields.specs().items()}


def trait_specs() -> dict[str, Spec]:
    return {n: s for book in RULEBOOKS.values() for n, s in book.trait_fields.specs().items()}


def find_headers(sheets: list[Sheet]) -> list[Header]:
    """The header of each sheet that has one. Each sheet's rows then go on from below it."""
    meanings = _meanings()
    headers, faults = list[Header](), []
    for sheet in sheets:
        try:
            headers += islice(_headers(sheet, meanings), 1)
        except BlastmapError as fault:
            faults.append(fault)
    if headers:
        return headers
    if faults and len(faults) == len(sheets):
        raise faults[0]
    raise BlastmapError(
        "No header row says where things are. Name two columns lat and lon (x and y on a flat "
        "map), or name one place, WKT or distance."
    )


def _headers(sheet: Sheet, meanings: dict[str, str]) -> Iterator[Header]:
    for number, row in enumerate(islice(sheet.rows, MOST_ROWS_ABOVE_HEADER), start=1):
        found = dict[str, list[tuple[int, Column]]]()
        for place, heading in enumerate(row[:1000]):
            word, unit = _split_unit(heading[:100], meanings)
            if word in meanings:
                rank = list(meanings).index(word)
                found.setdefault(meanings[word], []).append((rank, Column(place, heading, unit)))
        if any(set(keys) <= found.keys() for keys in POSITIONS):
            # A table may well have a Name and a Title. Two yields or latitudes are a puzzle.
            repeated = [
                f"{quoted(rivals[0][1].heading)} and {quoted(rivals[1][1].heading)}"
                for key, rivals in found.items()
                if len(rivals) > 1 and key not in ("name", "place")
            ]
            yield Header(sheet, number, row, {k: min(v)[1] for k, v in found.items()}, repeated)


def _meanings() -> dict[str, str]:
    meanings = {word: key for key, words in _SPELLINGS.items() for word in words}
    for name, spec in (option_specs() | trait_specs()).items():
        meanings |= {_slug(spec.label): name, name: name}
    return meanings | {"armor": "armour"}


def _slug(heading: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", heading.lower()))


def _split_unit(heading: str, meanings: dict[str, str]) -> tuple[str, str]:
    """A heading's word and its unit, from "Yield (kt)", "yield_kt" or "Yield in kt"."""
    if bracketed := re.fullmatch(r"(.*?)[(\[](.*)[)\]]\W*", heading):
        return _slug(bracketed[1]), bracketed[2].strip().lower().removeprefix("in ")
    slug = _slug(heading)
    word, _, unit = slug.rpartition("_")
    if slug not in meanings and (unit in _UNIT_WORDS or unit.removesuffix("s") in _UNIT_WORDS):
        return word.removesuffix("_in"), unit
    return slug, ""
