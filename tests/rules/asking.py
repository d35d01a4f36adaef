"""Short ways to put a question to the public API."""

from fractions import Fraction

import blastmap
from blastmap.chance import Outcome, Roller
from blastmap.rules import open_rulebooks

YARD = 0.9144


def weapon(rules, yield_=None, burst=None, **options):
    return blastmap.rings(rules=rules, yield_=yield_, burst=burst, **options).blasts[0].weapon


def radii(armed):
    return {zone.effect: zone.radius_m for zone in armed.rings}


def notes(armed):
    return " ".join(armed.book.notes(armed))


def facts(armed):
    return dict(armed.book.facts(armed))


def effects(rules, yield_, distance, **words):
    """The effects on one token, by the rulebook's word for each."""
    fate = blastmap.effects(rules=rules, yield_=yield_, distance=distance, **words).fates[0]
    return {hit.effect.effect: hit.effect for hit in fate.hits}


def table_text(rules):
    return open_rulebooks()[rules].table_text


def spread(die):
    """An icepool die as the probability of each outcome."""
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}


class Faces:
    """Stands in for a random source, and throws the faces that it was given."""

    def __init__(self, *faces):
        self.left = list(faces)

    def randint(self, low, high):
        assert low <= self.left[0] <= high
        return self.left.pop(0)


def ending(effect, *totals):
    """The outcome after throws with these totals."""
    chance = effect.chance
    for total in totals:
        chance = chance.then(total)
    assert isinstance(chance, Outcome)
    return chance


def told(outcome, *faces):
    return outcome.story(Roller(Faces(*faces)))
