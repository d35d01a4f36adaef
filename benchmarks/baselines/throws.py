"""A token's total in icepool, from the throws that blastmap's rules call for."""

from functools import cache

import icepool

from blastmap.chance import Outcome


def total(chances):
    return sum((_damage(chance) for chance in chances), icepool.Die([0]))


def _damage(chance):
    if isinstance(chance, Outcome):
        return chance.damage or 0
    die = _die(chance.dice, chance.times, chance.less)
    # Saying `star` spares icepool a look at the function's signature.
    return die.map(lambda thrown: _damage(chance.then(thrown)), star=False)


@cache
def _die(dice, times, less):
    one = ((dice.count @ icepool.d(dice.sides) + dice.plus) * dice.times).clip(dice.least)
    return times @ (one - less).clip(0)
