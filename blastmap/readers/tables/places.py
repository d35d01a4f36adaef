"""Where each row of a table is."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from blastmap.errors import BlastmapError
from blastmap.geometry.coordinates import parse_angle
from blastmap.geometry.places import Place, on, parse_place
from blastmap.geometry.worlds import DEGREES, PIXELS, World
from blastmap.readers.geometries import parse_point
from blastmap.readers.tables.cells import Row
from blastmap.readers.tables.columns import AREAS, POSITIONS, Header
from blastmap.scenario import Scenario
from blastmap.units import parse_number

Locate = Callable[[Row], Place]

_NOT_DEGREES = "On a globe, name the columns lat and lon. An x and y could be pixels or metres."


class Locator(NamedTuple):
    header: Header
    keys: tuple[str, ...]
    """The columns that say where a row is."""
    locate: Locate
    notes: tuple[str, ...] = ()


def find_locator(header: Header, scenario: Scenario, *, by_distance: bool) -> Locator:
    world = scenario.surface
    ways: dict[str, Locate] = {"wkt": partial(_by_wkt, world), "place": partial(_by_place, world)}
    ways[world.axes[0]] = partial({DEGREES: _by_degrees, PIXELS: _by_pixels}[world.axes], world)
    if by_distance:
        ways["distance"] = partial(_by_distance, scenario, cache(scenario.read_distance))
    helpers = {"distance": ("bearing",), "place": AREAS if world.has_towns else ()}
    for keys in POSITIONS:
        if keys[0] in ways and set(keys) <= header.columns.keys():
            return Locator(header, (*keys, *helpers.get(keys[0], ())), ways[keys[0]])
    if world.axes == PIXELS:
        raise BlastmapError("On a flat map, name the columns x and y, and give pixels.")
    if not set(PIXELS) <= header.columns.keys():
        raise BlastmapError("On a globe, name the columns lat and lon.")
    columns = header.columns | {"lon": header.columns["x"], "lat": header.columns["y"]}
    note = "X was read as longitude, and Y as latitude."
    return Locator(header._replace(columns=columns), DEGREES, partial(_by_x_and_y, world), (note,))


def _by_x_and_y(world: World, row: Row) -> Place:
    for key, most in (("lon", 180), ("lat", 90)):
        if abs(row.read(key, parse_number)) > most:
            raise row.fault(key, BlastmapError(f"This is not in degrees. {_NOT_DEGREES}"))
    return _by_degrees(world, row)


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
    return Place(row.read("wkt", lambda text: on(world, world.from_plane(parse_point(text)))))


def _by_place(world: World, row: Row) -> Place:
    areas = [row.texts[key] for key in AREAS if row.texts.get(key)]

    def parse(text: str) -> Place:
        if areas:
            # Coordinates need no state or country.
            with suppress(BlastmapError):
                if not (place := parse_place(text, world)).town:
                    return place
        return parse_place(", ".join([text, *areas]), world)

    return row.read("place", parse)


def _by_distance(scenario: Scenario, metres: Callable[[str], float], row: Row) -> Place:
    world, start = scenario.surface, scenario.strike.at
    bearing = row.optional("bearing", lambda text: parse_angle(text, ""), 90.0)
    return Place(row.read("distance", lambda t: world.travel(start, bearing, metres(t))))
