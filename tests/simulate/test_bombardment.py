"""Strikes that act alike share their work. That must change no answer."""

import math
from random import Random

import pytest

from blastmap.simulate import Simulation, resolve
from blastmap.simulate.hits import effects_at
from blastmap.simulate.totals import total_of
from tests.battles import battle, wall

SIZES = {
    "traveller": (10**0.5, 1e7, "kt", 9000),
    "gurps": (0.1, 1e4, "kt", 5000),
    "gurps-conventional": (1, 3000, "lb", 40),
    "miniatures": (0.1, 1, "kt", 1500),
}


def bombardment(rules, count):
    random, (least, most, unit, reach) = Random(rules), SIZES[rules]

    def spot():
        return random.uniform(-reach, reach), random.uniform(-reach, reach)

    def size():
        return f"{least * (most / least) ** random.random() ** 3:.3f} {unit}"

    strikes = [{"at": spot(), "rules": rules, "yield": size()} for _ in range(count)]
    strikes[0]["versus"] = {"yield": size()}
    tokens = [
        {"at": spot(), "traits": {"hp": 900, "looking": True}},
        {"at": spot(), "kind": "starship", "cover_from": {"Strike 1 #2": "wall"}},
        {"at": (3 * reach, 0), "kind": "jeep"},
        {"inside": "T2", "at": (3 * reach, 0), "cover_from": {"Strike 1 #3": "low"}},
    ]
    walls = [wall(spot(), spot()), wall(spot(), spot(), kind="low")]
    return Simulation(battle(walls, tokens, strikes=strikes))


def told(effect):
    return effect.label, effect.summary, effect.working, effect.odds, effect.damage, effect.rads


@pytest.mark.parametrize("rules", SIZES)
def test_shared_effects_are_those_that_the_rulebook_gives_each_weapon(rules):
    simulation, random = bombardment(rules, 40), Random(1)
    book = simulation.rulebooks[rules]
    for blast in simulation.blasts:
        for token in simulation.scenario.tokens:
            target = book.target(token.kind, token.traits)
            metres = blast.weapon.edges[-1] * 1.5 * random.random() ** 3
            own = book.exactly_at(list(book.effects(blast.weapon, metres, target)), metres, target)
            assert list(map(told, effects_at(blast.weapon, metres, target))) == list(map(told, own))


@pytest.mark.parametrize("rules", SIZES)
def test_a_total_by_lots_is_the_total_of_every_hit(rules):
    lots = 0
    for fate in resolve(bombardment(rules, 60)):
        lots += sum(hit.times > 1 for side in fate.lots for hit in side.hits)
        for total, side in zip(fate.totals, fate.sides, strict=True):
            plain = total_of(*side)
            assert (total.least, total.most, total.is_exact) == (*plain[1:4:2], plain.is_exact)
            assert total.odds == pytest.approx(plain.odds)
            assert math.isclose(total.mean, plain.mean) and total.rads == pytest.approx(plain.rads)
    assert lots
