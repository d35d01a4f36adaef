"""A strike of a size to suit a battle map."""

import math

from blastmap.scenario.campaign import Scenario
from blastmap.scenario.pieces import Strike
from blastmap.scenario.rearming import change_rules

GRENADE_RULES, GRENADE = "gurps-conventional", "grenade"
WIDEST_BATTLE_M = 500


def is_a_battle(scenario: Scenario) -> bool:
    """Whether its flat map is of a battle, and not of a region."""
    return 0 < _diagonal_m(scenario) <= WIDEST_BATTLE_M


def swamps(strike: Strike, scenario: Scenario) -> bool:
    """Whether every ring, craters apart, would end beyond the map."""
    rings = [zone for zone in strike.weapon(scenario.rulebooks).rings if zone.family != "crater"]
    return min((zone.radius_m for zone in rings), default=0) > _diagonal_m(scenario)


def with_grenade(scenario: Scenario, strike: Strike) -> Scenario:
    """The strike's old rulebook remembers it as it was."""
    rearmed = change_rules(scenario, strike, GRENADE_RULES)
    return rearmed.with_strike(rearmed.find_strike(strike.id).but(yield_=GRENADE, versus=None))


def _diagonal_m(scenario: Scenario) -> float:
    size = scenario.picture.size if scenario.picture else (0, 0)
    return math.hypot(*size) * scenario.scale.metres_per_pixel
