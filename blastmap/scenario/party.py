"""Where characters stand, since their sheets do not say."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from blastmap.geometry.worlds import Position
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.pieces import Token

SQUARES_OUT, WITHOUT_RINGS_M = 2, 10
_A_CIRCLE = 8


def around_the_strike(scenario: Scenario, tokens: Sequence[Token]) -> list[Token]:
    """Each on a spot of its own, near the selected strike."""
    spots = _free_spots(scenario)
    return [token.but(at=next(spots), follows=None) for token in tokens]


def _free_spots(scenario: Scenario) -> Iterator[Position]:
    world, step_m = scenario.surface, _step_m(scenario)
    taken = np.reshape([token.at for token in scenario.tokens], (-1, 2))
    for circle in count():
        # On a globe, circles that went on growing would come round again.
        out_m = min(step_m * (1 + circle / 2), world.widest_m / 2)
        places = _A_CIRCLE * (circle + 1)
        for place in range(places):
            at = world.travel(scenario.strike.at, 90 + 360 * place / places, out_m)
            _, gaps_m = world.courses_from(at, taken)
            if (gaps_m > out_m / places).all():
                yield at


def _step_m(scenario: Scenario) -> float:
    """Far enough out for the pins to be told apart when the map shows the strike."""
    if scenario.surface.has_squares and scenario.picture:
        return SQUARES_OUT * scenario.scale.square_m
    rings = scenario.strike.weapon(scenario.rulebooks).rings
    return rings[0].radius_m / 3 if rings else WITHOUT_RINGS_M
