"""Strikes and tokens from the rows of a table, with every fault named by row and column."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple, TypeVar

from blastmap import limits
from blastmap.errors import BlastmapError, quoted
from blastmap.formats.columns import POSITIONS, Header, find_headers, option_specs, trait_specs
from blastmap.formats.sheets import read_sheets
from blastmap.geometry.coordinates import parse_angle
from blastmap.geometry.places import Place, on, parse_place
from blastmap.geometry.worlds import FLAT
from blastmap.rules import parse_rules
from blastmap.rules.fields import Value
from blastmap.rules.kinds import parse_kind
from blastmap.scenario import Scenario, Strike, Token
from blastmap.scenario.pieces import BOTH, parse_burst, parse_name
from blastmap.units import parse_length, parse_number

T = TypeVar("T")
Holds = Literal["strikes", "tokens"]
Row = dict[str, str]

MOST_FAULTS = 1000
_WORDS = ("name", "wkt", "place", "burst", "rules", "kind")
_WKT_POINT = re.compile(r"POINT ?Z?M? ?\(\s*(\S+)\s+([^\s)]+)[^()]*\)", re.IGNORECASE)
# Such as 1,500 and 1.500: a thousand and a half, or one and a half.
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(?![\d.,])")
_DECIMAL = re.compile(r"\W?\d*([.,])\d+(?![\d.,])")
_BARE_NUMBER = re.compile(r"[\d.,\s]+(?:[eE][+-]?\d+)?")


class Imported(NamedTuple):
    strikes: tuple[Strike, ...]
    tokens: tuple[Token, ...]
    notes: list[str]


def read_table(
    content: bytes,
    scenario: Scenario,
    holds: Holds | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Imported:
    """Read a table for a scenario's world and house rules.

    A table holds strikes if it has a yield, unless `holds` says. Rows without a rulebook take the
    selected strike's, and `overrides` replace every row's rules, yield, burst or options.
    """
    headers = find_headers(read_sheets(content))
    fitting = [h for h in headers if h.is_of_strikes == (holds == "strikes")] if holds else []
    header = max(fitting or headers, key=lambda header: len(header.columns))
    if header.repeated:
        raise BlastmapError(f"The columns {header.repeated[0]} mean the same. Remove one.")
    holds = holds or ("strikes" if header.is_of_strikes else "tokens")
    reader = _Reader(header, scenario, holds, overrides or {})
    pieces = reader.pieces()
    notes = reader.notes()
    if header.sheet.name and len(headers) > 1:
        notes.append(f"Only the sheet {quoted(header.sheet.name)} was read.")
    return Imported(pieces, (), notes) if holds == "strikes" else Imported((), pieces, notes)


class _Reader:
    def __init__(
        self, header: Header, scenario: Scenario, holds: Holds, overrides: Mapping[str, Any]
    ) -> None:
        self.header, self.scenario, self.holds, self.overrides = header, scenario, holds, overrides
        self.world, self.shelf = scenario.ground, scenario.shelf
        self.position = self._position_keys()
        specs = option_specs() if holds == "strikes" else trait_specs()
        self.fields = [key for key in header.columns if key in specs]
        own = ("yield", "burst", "rules") if holds == "strikes" else ("kind",)
        used = {"name", *self.position, *own, *self.fields}
        used |= {"bearing"} if self.position == ("distance",) else set()
        self.columns = {key: column for key, column in header.columns.items() if key in used}
        self.faults = list[str]()
        self.rows = self._read_rows()
        self.marks = self._decimal_marks()
        self._check_field = lru_cache(maxsize=4096)(self._field)

    def pieces(self) -> tuple[Any, ...]:
        build = self._strike if self.holds == "strikes" else self._token
        pieces = list[Strike | Token]()
        for number, row in self.rows.items():
            try:
                pieces.append(build(row, len(pieces) + 1))
            except BlastmapError as error:
                self.faults += (f"Row {number}, {line}" for line in str(error).splitlines())
                if len(self.faults) >= MOST_FAULTS:
                    break
        if self.faults:
            raise BlastmapError.listing(self.faults)
        if not pieces:
            raise BlastmapError("There are no rows under the header.")
        return tuple(pieces)

    def notes(self) -> list[str]:
        used = {column.place for column in self.columns.values()}
        unused = [h for place, h in enumerate(self.header.headings) if h and place not in used]
        return [f"Columns not used: {', '.join(map(quoted, unused[:12]))}."] * bool(unused)

    def _position_keys(self) -> tuple[str, ...]:
        is_flat, columns = self.scenario.world == FLAT, self.header.columns
        unfit = {("lat", "lon") if is_flat else ("x", "y")}
        unfit |= {("distance",)} if self.holds == "strikes" else set()
        for keys in POSITIONS:
            if keys not in unfit and set(keys) <= columns.keys():
                return keys
        if is_flat:
            raise BlastmapError("On a flat map, name the columns x and y, and give pixels.")
        raise BlastmapError(
            "On a globe, name the columns lat and lon. An x and y could be pixels or metres."
        )

    def _read_rows(self) -> dict[int, Row]:
        header, rows = self.header, dict[int, Row]()
        limit = limits.STRIKES if self.holds == "strikes" else limits.TOKENS
        width = max(place for place, heading in enumerate(header.headings) if heading) + 1
        width = len(header.headings) if header.sheet.separator != "," else width
        for number, cells in enumerate(header.sheet.rows, start=header.row + 1):
            if not any(cells) or cells == header.headings:
                continue
            if any(cells[width:]):
                self.faults.append(
                    f"Row {number}: It has more cells than the header. Put quotation marks round "
                    f"any cell with {quoted(header.sheet.separator)} in it."
                )
            else:
                cells += [""] * (width - len(cells))
                rows[number] = {key: cells[column.place] for key, column in self.columns.items()}
            limit.check(len(rows) + len(self.faults))
        return rows

    def _decimal_marks(self) -> set[str]:
        """The decimal marks of the numbers that can only be read one way."""
        marks = set[str]()
        for key in self.columns.keys() - set(_WORDS):
            for text in {row[key] for row in self.rows.values()}:
                match = _DECIMAL.match(text)
                if match and (key in ("lat", "lon") or not _EITHER_WAY.match(text)):
                    marks.add(match[1])
        return marks

    def _cell(self, row: Row, key: str, parse: Callable[[str], T]) -> T:
        try:
            if not row[key]:
                raise BlastmapError("This is empty.")
            return parse(row[key] if key in (*_WORDS, "lat", "lon") else self._plain(row[key], key))
        except BlastmapError as error:
            raise BlastmapError(f"column {quoted(self.columns[key].heading)}: {error}") from None

    def _plain(self, text: str, key: str) -> str:
        """A cell with the table's decimal mark settled, and its column's unit put after it."""
        if match := _EITHER_WAY.match(text):
            commas_likely = "," in self.marks or (
                not self.marks and self.header.sheet.separator == ";"
            )
            if match[1] == "," and self.marks == {","}:
                text = text.replace(",", ".", 1)
            elif commas_likely:
                whole, decimal = text.replace(match[1], "", 1), text.replace(match[1], ".", 1)
                raise BlastmapError(
                    f"{quoted(text)} could be {quoted(whole)} or {quoted(decimal)}. Write it "
                    "without a thousands mark, or with other than three decimals."
                )
        unit = self.columns[key].unit
        is_measure = key not in ("x", "y", "bearing")
        return f"{text} {unit}" if unit and is_measure and _BARE_NUMBER.fullmatch(text) else text

    def _optional(self, row: Row, key: str, parse: Callable[[str], T], otherwise: T) -> T:
        return self._cell(row, key, parse) if row.get(key) else otherwise

    def _place(self, row: Row) -> Place:
        world, key = self.world, self.position[0]
        if key == "lat":
            lat = self._cell(row, "lat", lambda text: parse_angle(text, "NS"))
            lon = self._cell(row, "lon", lambda text: parse_angle(text, "EW"))
            return Place(
                self._cell(row, "lat" if abs(lat) > 90 else "lon", lambda _: on(world, (lat, lon)))
            )
        if key == "x":
            return Place((self._cell(row, "x", parse_number), self._cell(row, "y", parse_number)))
        if key == "wkt":
            return Place(self._cell(row, key, lambda text: on(world, world.from_plane(_wkt(text)))))
        if key == "place":
            return self._cell(row, key, lambda text: parse_place(text, world))
        start, bearing = self.scenario.strike.at, self._optional(row, "bearing", parse_number, 90.0)
        return Place(self._cell(row, key, lambda t: world.travel(start, bearing, parse_length(t))))

    def _strike(self, row: Row, number: int) -> Strike:
        given = self.overrides
        rules = given.get("rules") or self._optional(
            row, "rules", parse_rules, self.scenario.strike.rules
        )
        book, place = self.shelf[rules], self._place(row)

        def burst(text: str) -> str | None:
            return BOTH if parse_burst(text) == BOTH else book.read_burst(parse_burst(text))

        def checked_yield(text: str) -> str:
            book.read_yield(text)
            return text

        strike = Strike.read({
            "name": self._optional(row, "name", parse_name, f"Strike {number}"),
            "at": place.at,
            "town": place.town or None,
            "rules": rules,
            "yield": given.get("yield_") or self._optional(row, "yield", checked_yield, None),
            "burst": given.get("burst") or self._optional(row, "burst", burst, None),
            "options": self._values(row, rules) | given.get("options", {}),
        })  # fmt: skip
        try:
            strike.weapon(self.shelf)
        except BlastmapError as error:
            column = self.columns.get("yield") if not strike.yield_ and book.first_yield else None
            where = f"column {quoted(column.heading)}" if column else quoted(strike.name)
            raise BlastmapError(f"{where}: {' '.join(str(error).splitlines())}") from None
        return strike

    def _token(self, row: Row, number: int) -> Token:
        return Token.read({
            "name": self._optional(row, "name", parse_name, f"Token {number}"),
            "at": self._place(row).at,
            "kind": self._optional(row, "kind", parse_kind, "person"),
            "traits": self._values(row),
        })  # fmt: skip

    def _values(self, row: Row, rules: str | None = None) -> dict[str, Value]:
        return {
            key: self._cell(row, key, partial(self._check_field, rules, key))
            for key in self.fields
            if row[key]
        }

    def _field(self, rules: str | None, key: str, text: str) -> Value:
        """Check one option against its rulebook, or one trait against the first that has it."""
        if rules:
            book = self.shelf[rules]
            book.option_fields.of({**book.first_options, key: text}, book)
        else:
            book = next(book for book in self.shelf.values() if key in book.trait_fields.specs())
            book.trait_fields.of({key: text}, book)
        return text


def _wkt(text: str) -> tuple[float, float]:
    match = _WKT_POINT.fullmatch(text)
    if not match:
        raise BlastmapError(f"{quoted(text)} is not a point. Write one such as POINT (8.27 47.51).")
    return parse_angle(match[1], ""), parse_angle(match[2], "")
