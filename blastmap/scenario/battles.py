"""Fitting a campaign to a battle map: a strike of its size, and the party on it."""

import math

from blastmap.rules import BATTLE_CHARGE, BATTLE_RULES
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.strikes import DeleteStrike, ReadyAnother
from blastmap.scenario.party import around_the_strike
from blastmap.scenario.pieces import Strike
from blastmap.scenario.rearming import change_rules

WIDEST_BATTLE_M = 500


def is_a_battle(scenario: Scenario) -> bool:
    """Whether its flat map is of a battle, and not of a region."""
    return 0 < _diagonal_m(scenario) <= WIDEST_BATTLE_M


def swamps(strike: Strike, scenario: Scenario) -> bool:
    """Whether every ring, craters apart, would end beyond the map."""
    rings = [zone for zone in strike.weapon(scenario.rulebooks).rings if zone.family != "crater"]
    return min((zone.radius_m for zone in rings), default=0) > _diagonal_m(scenario)


def with_battle_charge(scenario: Scenario, strike: Strike) -> Scenario:
    """The strike's old rulebook remembers it as it was."""
    rearmed = change_rules(scenario, strike, BATTLE_RULES)
    return rearmed.with_strike(
        rearmed.find_strike(strike.id).but(yield_=BATTLE_CHARGE, versus=None)
    )


def for_the_next_battle(scenario: Scenario) -> Scenario:
    """What went off on the last map is left there, but for its log, and the party comes along."""
    assert scenario.picture
    width, height = scenario.picture.size
    if scenario.strike.went_off is not None:
        scenario = ReadyAnother().apply(scenario)
    for strike in scenario.strikes:
        lingers = any(zone.lingers for zone in strike.weapon(scenario.rulebooks).zones)
        if strike.went_off is not None and not lingers:
            scenario = DeleteStrike(strike=strike.id).apply(scenario)
    lost = [
        token.but(route=None)
        for token in scenario.tokens
        if not (token.inside or (0 <= token.at[0] <= width and 0 <= token.at[1] <= height))
    ]
    found = {token.id: token for token in around_the_strike(scenario, lost)}
    return scenario.but(tokens=[found.get(token.id, token) for token in scenario.tokens])


def _diagonal_m(scenario: Scenario) -> float:
    size = scenario.picture.size if scenario.picture else (0, 0)
    return math.hypot(*size) * scenario.scale.metres_per_pixel
