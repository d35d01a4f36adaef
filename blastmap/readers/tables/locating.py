"""Where each row of a table is."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from blastmap.errors import MOST_FAULTS_SHOWN, BlastmapError, quoted
from blastmap.geometry.coordinates import parse_angle
from blastmap.geometry.spots import Spot, on, parse_spot, position_in
from blastmap.geometry.towns import UnknownTownError, rivals_of
from blastmap.geometry.worlds import DEGREES, PIXELS, World
from blastmap.readers.geometries import parse_point
from blastmap.readers.tables.cells import Row
from blastmap.readers.tables.columns import AREAS, POSITIONS, Header
from blastmap.scenario import Scenario
from blastmap.scenario.typed import own_spot, read_distance
from blastmap.units import counted, parse_number

Locate = Callable[[Row], Spot]

MOST_DOUBTS_NAMED = 5
MOST_RIVALS_NAMED = 2
_NOT_DEGREES = "On a globe, name the columns lat and lon. An x and y could be pixels or metres."


class Locator(NamedTuple):
    header: Header
    keys: tuple[str, ...]
    """The columns that say where a row is."""
    locate: Locate
    notes: Sequence[str] = ()
    """Whole only once every row has been located."""


class _Names:
    """Reads each text once, and notes the names that could well have meant another town."""

    def __init__(self, scenario: Scenario) -> None:
        self.notes = list[str]()
        self._world, self._own_spot = scenario.surface, cache(partial(own_spot, scenario))
        self._known = dict[str, Spot]()
        self._named = list[str]()
        self._count = self._unknown = 0

    def locate(self, row: Row) -> Spot:
        areas = list(filter(None, map(row.texts.get, AREAS)))
        return row.read("place", lambda text: self._parse(text, areas))

    def _parse(self, text: str, areas: list[str]) -> Spot:
        if own := self._own_spot(text):
            return own
        if areas:
            # Coordinates need no state or country.
            with suppress(BlastmapError):
                if at := position_in(text, self._world):
                    return Spot(at)
        whole = ", ".join([text, *areas])
        if whole not in self._known:
            self._known[whole] = self._look_up(whole)
        return self._known[whole]

    def _look_up(self, text: str) -> Spot:
        try:
            spot = parse_spot(text, self._world)
        except UnknownTownError as error:
            # A spelling is slow to suggest, and later faults are only counted.
            self._unknown += 1
            is_shown = self._unknown <= MOST_FAULTS_SHOWN
            raise BlastmapError(str(error) if is_shown else error.fault) from None
        if spot.town:
            self._weigh(text, spot.town)
        return spot

    def _weigh(self, text: str, taken: str) -> None:
        if not (rivals := rivals_of(text)):
            return
        self._count += 1
        if self._count <= MOST_DOUBTS_NAMED:
            others = " or ".join(rivals[:MOST_RIVALS_NAMED])
            self._named.append(f"{quoted(text)} was taken as {taken}, not {others}.")
        advice = "To choose another town, name its area in a “state” or “country” column."
        if more := self._count - len(self._named):
            advice = f"The likeliest town was also taken for {counted(more, 'more name')}. {advice}"
        self.notes[:] = [*self._named, advice]


def find_locator(header: Header, scenario: Scenario, *, by_distance: bool) -> Locator:
    world = scenario.surface
    names = _Names(scenario)
    ways: dict[str, Locate] = {"wkt": partial(_by_wkt, world), "place": names.locate}
    ways[world.axes[0]] = partial({DEGREES: _by_degrees, PIXELS: _by_pixels}[world.axes], world)
    if by_distance:
        ways["distance"] = partial(_by_distance, scenario, cache(partial(read_distance, scenario)))
    helpers = {"distance": ("bearing",), "place": AREAS if world.has_towns else ()}
    for keys in POSITIONS:
        if keys[0] in ways and set(keys) <= header.columns.keys():
            return Locator(header, (*keys, *helpers.get(keys[0], ())), ways[keys[0]], names.notes)
    if world.axes == PIXELS:
        raise BlastmapError("On a flat map, name the columns x and y, and give pixels.")
    if not set(PIXELS) <= header.columns.keys():
        raise BlastmapError("On a globe, name the columns lat and lon.")
    columns = header.columns | {"lon": header.columns["x"], "lat": header.columns["y"]}
    note = "X was read as longitude, and Y as latitude."
    return Locator(header._replace(columns=columns), DEGREES, partial(_by_x_and_y, world), (note,))


def _by_x_and_y(world: World, row: Row) -> Spot:
    for key, most in (("lon", 180), ("lat", 90)):
        if abs(row.read(key, parse_number)) > most:
            raise row.fault(key, BlastmapError(f"This is not in degrees. {_NOT_DEGREES}"))
    return _by_degrees(world, row)


def _by_degrees(world: World, row: Row) -> Spot:
    lat = row.read("lat", lambda text: parse_angle(text, "NS"))
    lon = row.read("lon", lambda text: parse_angle(text, "EW"))
    try:
        return Spot(on(world, (lat, lon)))
    except BlastmapError as error:
        raise row.fault("lat" if abs(lat) > 90 else "lon", error) from None


def _by_pixels(world: World, row: Row) -> Spot:
    x = row.read("x", parse_number)
    return Spot(row.read("y", lambda text: on(world, (x, parse_number(text)))))


def _by_wkt(world: World, row: Row) -> Spot:
    return Spot(row.read("wkt", lambda text: on(world, world.from_plane(parse_point(text)))))


def _by_distance(scenario: Scenario, metres: Callable[[str], float], row: Row) -> Spot:
    world, start = scenario.surface, scenario.strike.at
    bearing = row.optional("bearing", lambda text: parse_angle(text, ""), 90.0)
    return Spot(row.read("distance", lambda t: world.travel(start, bearing, metres(t))))
