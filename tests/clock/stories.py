"""Small campaigns on a flat map, at a metre a pixel."""

from blastmap import Scenario, Strike, Token
from blastmap.scenario import Place
from blastmap.simulate import clock

HOUR, DAY = 3600, 86_400
FAR = (1e6, 1e6)
MEKTON = {"rules": "mekton", "options": {"kills": 1, "blast_radius": "50 m"}}


def square(rads_per_hour, left=0, side=100, **more):
    path = [(left, 0), (left + side, 0), (left + side, side), (left, side)]
    return Place(path=path, rads_per_hour=rads_per_hour, **more)


def campaign(*tokens, strike=None, seed=1, **more):
    strike = Strike(**{"at": FAR, **(strike or {"yield_": "1 kt"})})
    return Scenario(world="flat", strikes=[strike], tokens=tokens, seed=seed, **more)


def person(name="Ann", at=(50, 50), **traits):
    return Token(name=name, at=at, traits=traits)


def wait(scenario, seconds):
    return clock.advance(scenario, scenario.now_s + seconds)


def put(scenario, at, **changes):
    return scenario.with_token(scenario.tokens[0].but(at=at, **changes))


def first(scenario):
    return scenario.standing(scenario.tokens[0])


def conditions(scenario, number=0):
    return scenario.conditions(scenario.tokens[number])


def logged(scenario, effect):
    return [entry for entry in scenario.entries if entry.effect == effect]


def with_some_seed(story):
    """The first telling of a story in which the dice fall as it needs."""
    return next(filter(None, map(story, range(20_000))))
