"""Strikes and tokens from the rows of a table."""

import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, Literal, NamedTuple

from blastmap import limits
from blastmap.errors import BlastmapError, located, quoted
from blastmap.geometry.coordinates import parse_angle
from blastmap.geometry.places import Place, on, parse_place
from blastmap.geometry.worlds import DEGREES, PIXELS, World
from blastmap.readers.tables.cells import Row, Rows
from blastmap.readers.tables.columns import (
    POSITIONS,
    Header,
    find_headers,
    option_specs,
    trait_specs,
)
from blastmap.readers.tables.sheets import read_sheets
from blastmap.readers.values import read_option, read_trait
from blastmap.rules import AnyRulebook, parse_rules
from blastmap.rules.kinds import parse_kind
from blastmap.scenario import Scenario, Strike, Token
from blastmap.scenario.pieces import BOTH, parse_burst, parse_name
from blastmap.units import parse_number

Holds = Literal["strikes", "tokens"]
Locate = Callable[[Row], Place]

_WKT_POINT = re.compile(r"POINT ?Z?M? ?\(\s*(\S+)\s+([^\s)]+)(?:\s[^()]*)?\)", re.IGNORECASE)


class Imported(NamedTuple):
    strikes: tuple[Strike, ...]
    tokens: tuple[Token, ...]
    notes: list[str]


def read_table(
    content: bytes,
    scenario: Scenario,
    holds: Holds | None = None,
    overrides: Mapping[str, Any] | None = None,
    encoding: str | None = None,
) -> Imported:
    """Read a table for a scenario's world and house rules.

    A table holds strikes if it has a yield, unless `holds` says. Rows without a rulebook take the
    selected strike's, and `overrides` replace every row's rules, yield, burst or options.
    """
    sheets, notes = read_sheets(content, encoding)
    headers = find_headers(sheets)
    fitting = [h for h in headers if h.is_of_strikes == (holds == "strikes")] if holds else []
    header = max(fitting or headers, key=lambda header: len(header.columns))
    if header.sheet.name and len(headers) > 1:
        notes.append(f"Only the sheet {quoted(header.sheet.name)} was read.")
    if holds == "strikes" or (holds is None and header.is_of_strikes):
        return _strikes(header, scenario, overrides or {}, notes)
    return _tokens(header, scenario, notes)


def _strikes(
    header: Header, scenario: Scenario, overrides: Mapping[str, Any], notes: list[str]
) -> Imported:
    position, locate = _locator(header, scenario, "strikes")
    options = [key for key in header.columns if key in option_specs()]
    keys = {"name", "rules", "yield", "burst", *position, *options}
    table = Rows(header.keeping(keys), limits.STRIKES)
    rulebooks, usual_rules = scenario.rulebooks, scenario.strike.rules
    option = cache(read_option)
    reported = set[str]()

    def strike(row: Row, count: int) -> Strike:
        name, place = row.optional("name", parse_name, f"Strike {count}"), locate(row)
        book = rulebooks[overrides.get("rules") or row.optional("rules", parse_rules, usual_rules)]
        yield_ = overrides.get("yield_")
        if yield_ is None and "yield" in row.texts and (book.first_yield or row.texts["yield"]):
            yield_ = row.read("yield", partial(_checked_yield, book))
        own = {key: row.read(key, partial(option, book, key)) for key in options if row.texts[key]}
        built = Strike.read({
            "name": name,
            "at": place.at,
            "town": place.town or None,
            "rules": book.name,
            "yield": yield_,
            "burst": overrides.get("burst") or row.optional("burst", partial(_burst, book), None),
            "options": own | overrides.get("options", {}),
        })  # fmt: skip
        try:
            built.weapon(rulebooks)
        except BlastmapError as error:
            # What is wrong beyond one cell, such as an override, is wrong alike in many rows.
            if str(error) not in reported:
                reported.add(str(error))
                with located(quoted(name)):
                    raise
        return built

    return Imported(table.convert(strike), (), notes + table.notes)


def _tokens(header: Header, scenario: Scenario, notes: list[str]) -> Imported:
    position, locate = _locator(header, scenario, "tokens")
    trait = partial(read_trait, scenario.rulebooks)
    traits = {key: cache(partial(trait, key)) for key in header.columns if key in trait_specs()}
    table = Rows(header.keeping({"name", "kind", "inside", *position, *traits}), limits.TOKENS)

    def token(row: Row, count: int) -> Token:
        inside = row.optional("inside", parse_name, "") or None
        return Token.read({
            "name": row.optional("name", parse_name, f"Token {count}"),
            "inside": inside,
            "at": scenario.strike.at if inside else locate(row).at,
            "follows": scenario.strike.id if "distance" in position else None,
            "kind": row.optional("kind", parse_kind, "person"),
            "traits": {key: row.read(key, read) for key, read in traits.items() if row.texts[key]},
        })  # fmt: skip

    return Imported((), table.convert(token), notes + table.notes)


def _checked_yield(book: AnyRulebook, text: str) -> str:
    if book.first_yield:
        book.kilotons(text)
    return text


def _burst(book: AnyRulebook, text: str) -> str | None:
    word = parse_burst(text)
    return word if word == BOTH else book.read_burst(word)


def _locator(header: Header, scenario: Scenario, holds: Holds) -> tuple[tuple[str, ...], Locate]:
    """The columns that say where a row is, and how to read them."""
    world = scenario.surface
    ways: dict[str, Locate] = {"wkt": partial(_by_wkt, world), "place": partial(_by_place, world)}
    ways[world.axes[0]] = partial({DEGREES: _by_degrees, PIXELS: _by_pixels}[world.axes], world)
    if holds == "tokens":
        ways["distance"] = partial(_by_distance, scenario, cache(scenario.read_distance))
    for keys in POSITIONS:
        if keys[0] in ways and set(keys) <= header.columns.keys():
            return (*keys, "bearing") if "distance" in keys else keys, ways[keys[0]]
    if world.axes == PIXELS:
        raise BlastmapError("On a flat map, name the columns x and y, and give pixels.")
    raise BlastmapError(
        "On a globe, name the columns lat and lon."
        + " An x and y could be pixels or metres." * ("x" in header.columns)
    )


def _by_degrees(world: World, row: Row) -> Place:
    lat = row.read("lat", lambda text: parse_angle(text, "NS"))
    lon = row.read("lon", lambda text: parse_angle(text, "EW"))
    try:
        return Place(on(world, (lat, lon)))
    except BlastmapError as error:
        raise row.fault("lat" if abs(lat) > 90 else "lon", error) from None


def _by_pixels(world: World, row: Row) -> Place:
    x = row.read("x", parse_number)
    return Place(row.read("y", lambda text: on(world, (x, parse_number(text)))))


def _by_wkt(world: World, row: Row) -> Place:
    return Place(row.read("wkt", lambda text: on(world, world.from_plane(_parse_point(text)))))


def _by_place(world: World, row: Row) -> Place:
    return row.read("place", lambda text: parse_place(text, world))


def _by_distance(scenario: Scenario, metres: Callable[[str], float], row: Row) -> Place:
    world, start = scenario.surface, scenario.strike.at
    bearing = row.optional("bearing", lambda text: parse_angle(text, ""), 90.0)
    return Place(row.read("distance", lambda t: world.travel(start, bearing, metres(t))))


def _parse_point(wkt: str) -> tuple[float, float]:
    match = _WKT_POINT.fullmatch(wkt)
    if not match:
        raise BlastmapError(f"{quoted(wkt)} is not a point. Write one such as POINT (8.27 47.51).")
    return parse_angle(match[1], ""), parse_angle(match[2], "")
