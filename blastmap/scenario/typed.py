"""What a GM types, read in a scenario's own terms: its places, its game's units and its turns."""

from difflib import get_close_matches

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.spots import Spot, parse_spot
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.text import LONGEST_NAME
from blastmap.times import parse_span, parse_speed
from blastmap.units import METRES, SPELLINGS, parse_length

MOST_SUGGESTED = 2000


def own_spot(scenario: Scenario, text: str) -> Spot | None:
    """Where a place of the GM's is. A secret name labels nothing that is put there."""
    if not (place := scenario.places.named(text)):
        return None
    return Spot(place.spot_on(scenario.surface), "" if place.secret else place.name)


def read_spot(scenario: Scenario, text: str) -> Spot:
    try:
        return own_spot(scenario, text) or parse_spot(text, scenario.surface)
    except BlastmapError as error:
        names = {place.name.casefold(): place.name for place in scenario.places[:MOST_SUGGESTED]}
        for name in get_close_matches(text.casefold()[:LONGEST_NAME], names, 1, 0.75):
            raise BlastmapError(f"{error} You have a place called {quoted(names[name])}.") from None
        raise


def read_distance(scenario: Scenario, text: str) -> float:
    """From the selected strike, whose rulebook may have hexes, or inches of its own."""
    return parse_length(text, _lengths(scenario))


def read_margin(scenario: Scenario, text: str) -> float:
    """A distance, where a bare number counts the rulebook's own unit, or else squares."""
    if not text.strip().replace(".", "", 1).isdecimal():
        return read_distance(scenario, text)
    sizes = (size for _, size in scenario.rulebook_units)
    return float(text) * next(sizes, scenario.scale.square_m)


def read_span(scenario: Scenario, text: str) -> float:
    return parse_span(text, _turn_s(scenario))


def read_speed(scenario: Scenario, text: str) -> float:
    return parse_speed(text, _turn_s(scenario), _lengths(scenario))


def _turn_s(scenario: Scenario) -> float:
    return scenario.rulebooks[scenario.strike.rules].timing.turn_s


def _lengths(scenario: Scenario) -> dict[str, float]:
    units = scenario.rulebook_units
    return METRES | {word: size for name, size in units for word in SPELLINGS.get(name, ())}
