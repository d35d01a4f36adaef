"""Finding a table's header, and what each of its columns means."""

import re
from collections.abc import Container, Iterator
from itertools import chain, islice
from typing import NamedTuple

from blastmap.errors import BlastmapError, quoted
from blastmap.readers.tables.sheets import Sheet, Spill
from blastmap.rules import RULEBOOKS
from blastmap.rules.fields import Spec
from blastmap.units import KILOTONS, METRES, POUNDS

MOST_ROWS_ABOVE_HEADER = 50
MOST_COLUMNS = 1000

_SPELLINGS = {
    "name": ("name", "burg", "title", "label", "strike", "token", "character", "target"),
    "lat": ("lat", "latitude"),
    "lon": ("lon", "lng", "long", "longitude"),
    "wkt": ("wkt", "geometry"),
    "place": ("at", "place", "location", "coordinates", "position", "town", "city"),
    "state": ("state", "province", "state_province", "region"),
    "country": ("country", "nation", "country_code"),
    "x": ("x", "xcoord", "point_x"),
    "y": ("y", "ycoord", "point_y"),
    "distance": ("distance", "range"),
    "bearing": ("bearing",),
    "yield": ("yield",),
    "burst": ("burst", "burst_type"),
    "time": ("time",),
    "rules": ("rules", "rulebook"),
    "kind": ("kind", "preset"),
    "secret": ("secret",),
    "colour": ("colour", "color"),
    "inside": ("inside", "aboard"),
}
# Each way to say where, the most exact first.
POSITIONS = (("lat", "lon"), ("wkt",), ("x", "y"), ("place",), ("distance",))
AREAS = ("state", "country")
_UNIT_WORDS = KILOTONS.keys() | METRES.keys() | POUNDS.keys() | {"hexes", "deg", "degree", "px"}
_UNIT_WORDS |= {"s", "second", "min", "minute", "h", "hour", "d", "day", "turn"}
_DEGREES = r"°|dd|dms|wgs ?84|epsg:4326|decimal|(decimal )?deg(ree)?s?"
# These columns are read in one unit, so a heading that names another is refused.
_ONLY_UNIT = {
    "lat": ("degrees north", rf"{_DEGREES}|°? ?n(orth)?"),
    "lon": ("degrees east", rf"{_DEGREES}|°? ?e(ast)?"),
    "bearing": ("degrees", _DEGREES),
    "x": ("pixels", r"px|pixels?"),
    "y": ("pixels", r"px|pixels?"),
}


class Column(NamedTuple):
    place: int
    heading: str
    unit: str


class Header(NamedTuple):
    sheet: Sheet
    row: int
    headings: list[str]
    columns: dict[str, Column]
    repeated: dict[str, str]
    """The headings that vie for one meaning."""

    @property
    def is_of_strikes(self) -> bool:
        return "yield" in self.columns or bool(self.columns.keys() & option_specs().keys())

    def keeping(self, keys: Container[str]) -> "Header":
        """This header with only the columns that will be read, each of which must be clear."""
        columns = {key: column for key, column in self.columns.items() if key in keys}
        for key, column in columns.items():
            if key in self.repeated:
                raise BlastmapError(f"The columns {self.repeated[key]} mean the same. Remove one.")
            if key in _ONLY_UNIT:
                _check_unit(column, *_ONLY_UNIT[key])
                columns[key] = column._replace(unit="")
        return self._replace(columns=columns)

    @property
    def unused(self) -> list[str]:
        used = {column.place for column in self.columns.values()}
        others = (text for place, text in enumerate(self.headings) if place not in used)
        return [text for text in others if text and not isinstance(text, Spill)]

    def span(self, key: str) -> slice:
        """The cells under a heading, which are several if it is merged."""
        start = end = self.columns[key].place
        while end + 1 < len(self.headings) and isinstance(self.headings[end + 1], Spill):
            end += 1
        return slice(start, end + 1)


def option_specs() -> dict[str, Spec]:
    return {n: s for book in RULEBOOKS.values() for n, s in book.option_fields.specs().items()}


def trait_specs() -> dict[str, Spec]:
    return {n: s for book in RULEBOOKS.values() for n, s in book.trait_fields.specs().items()}


def find_headers(sheets: list[Sheet]) -> list[Header]:
    """The header of each sheet that has one."""
    meanings = _meanings()
    headers, faults = list[Header](), []
    for sheet in sheets:
        try:
            top = list(islice(sheet.rows, MOST_ROWS_ABOVE_HEADER + 1))
        except BlastmapError as fault:
            faults.append(fault)
            continue
        # A line above the table, such as "Location: the north", may also look like a header.
        if candidates := list(_candidates(sheet, top, meanings)):
            headers.append(max(candidates, key=lambda header: len(header.columns)))
    if headers:
        return headers
    if faults:
        raise faults[0]
    raise BlastmapError(
        "No header row says where things are. Name two columns lat and lon (x and y on a flat "
        "map), or name one place, WKT or distance."
    )


def _candidates(sheet: Sheet, top: list[list[str]], meanings: dict[str, str]) -> Iterator[Header]:
    """Each of a sheet's top rows that names a position, with the sheet going on from below it."""
    for number, row in enumerate(top, start=1):
        found = dict[str, list[tuple[int, Column]]]()
        for place, heading in enumerate(row[:MOST_COLUMNS]):
            word, unit = _split_unit(heading[:100], meanings)
            if word in meanings and not isinstance(heading, Spill):
                rank = list(meanings).index(word)
                found.setdefault(meanings[word], []).append((rank, Column(place, heading, unit)))
        if any(set(keys) <= found.keys() for keys in POSITIONS):
            columns = {key: min(rivals)[1] for key, rivals in found.items()}
            # A table may well have a Name and a Title. Two yields or latitudes are a puzzle.
            repeated = {
                key: f"{quoted(rivals[0][1].heading)} and {quoted(rivals[1][1].heading)}"
                for key, rivals in found.items()
                if len(rivals) > 1 and key not in ("name", "place", *AREAS)
            }
            below = sheet._replace(rows=chain(top[number:], sheet.rows))
            yield Header(below, number, row, columns, repeated)


def _check_unit(column: Column, unit: str, spellings: str) -> None:
    if column.unit and not re.fullmatch(spellings, column.unit):
        raise BlastmapError(
            f"The column {quoted(column.heading)} is read as {unit}. Convert it if need be, and "
            "take the unit out of its heading."
        )


def _meanings() -> dict[str, str]:
    meanings = {word: key for key, words in _SPELLINGS.items() for word in words}
    for name, spec in (option_specs() | trait_specs()).items():
        meanings |= {_slug(spec.label): name, name: name}
    return meanings | {"armor": "armour", "end": "endurance"}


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
