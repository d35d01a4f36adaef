"""What happens to each token."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from random import Random
from typing import Any, NamedTuple

import numpy as np

from blastmap.chance import Roll, roll
from blastmap.geometry.discs import Floats
from blastmap.geometry.reach import Pairs, within_reach
from blastmap.rules import AnyRulebook, Effect, Target, Weapon
from blastmap.scenario import Token
from blastmap.simulate.rings import Blast, Simulation


class Hit(NamedTuple):
    """One effect of one strike on a token."""

    strike: str
    distance_m: float
    effect: Effect
    roll: Roll | None


class Fate(NamedTuple):
    token: Token
    distance_m: float
    """From the selected strike."""
    hits: list[Hit]


def exposures(simulation: Simulation) -> Pairs:
    """Which blasts reach which tokens."""
    blasts = simulation.blasts
    reach_m = cache(lambda weapon: weapon.book.reach_m(weapon))
    return within_reach(
        simulation.world,
        _positions(blast.strike.at for blast in blasts),
        np.array([reach_m(blast.weapon) for blast in blasts]),
        _positions(token.at for token in simulation.scenario.tokens),
    )


def resolve(simulation: Simulation, only: Iterable[int] | None = None) -> Iterator[Fate]:
    """The fate of every token, or of those at some indices. Rolled if the scenario has a seed."""
    scenario, blasts = simulation.scenario, simulation.blasts
    tokens, pairs = scenario.tokens, exposures(simulation)
    spots = _positions(token.at for token in tokens)
    _, ranges = simulation.world.course(np.broadcast_to(scenario.strike.at, spots.shape), spots)
    starts = np.searchsorted(pairs.points, np.arange(len(tokens) + 1)).tolist()
    centres, distances = pairs.centres.tolist(), pairs.distances_m.tolist()
    # Dice are seeded by who is hit and by what, so adding a token leaves the other rolls alone.
    token_keys, blast_keys = _identities(tokens), _identities(blasts)

    for index in range(len(tokens)) if only is None else only:
        token, hits = tokens[index], []
        together = defaultdict[tuple[AnyRulebook, bool], list[Hit]](list)
        for pair in range(starts[index], starts[index + 1]):
            blast, distance_m = blasts[centres[pair]], distances[pair]
            book, key = blast.weapon.book, (token_keys[index], blast_keys[centres[pair]])
            for effect in effects_at(
                blast.weapon, distance_m, book.target(token.kind, token.traits)
            ):
                hits.append(Hit(blast.name, distance_m, effect, rolled(effect, scenario.seed, key)))
                together[book, blast.is_rival].append(hits[-1])
        for (book, is_rival), taken in together.items():
            target = book.target(token.kind, token.traits)
            for effect in book.aftermath([hit.effect for hit in taken], target):
                strikes = " + ".join(dict.fromkeys(hit.strike for hit in taken))
                result = rolled(effect, scenario.seed, (token_keys[index], is_rival))
                hits.append(Hit(strikes, min(hit.distance_m for hit in taken), effect, result))
        yield Fate(token, float(ranges[index]), hits)


def effects_at(weapon: Weapon[Any], distance_m: float, target: Target[Any]) -> list[Effect]:
    if not weapon.book.stepwise:
        return list(weapon.book.effects(weapon, distance_m, target))
    band = bisect_left(weapon.edges, distance_m)
    return _effects_in_band(weapon, band, target) if band < len(weapon.edges) else []


@lru_cache(maxsize=4096)
def _effects_in_band(weapon: Weapon[Any], band: int, target: Target[Any]) -> list[Effect]:
    return list(weapon.book.effects(weapon, weapon.edges[band], target))


def rolled(effect: Effect, seed: int | None, key: object = "") -> Roll | None:
    if seed is None:
        return None
    return roll(effect.chance, Random(f"{seed} {key} {effect.family} {effect.effect}"))


def _identities(pieces: Sequence[Token] | Sequence[Blast]) -> list[str]:
    """Each piece's name, and how many before it have that name."""
    seen, identities = Counter[str](), []
    for piece in pieces:
        identities.append(f"{piece.name} #{seen[piece.name]}")
        seen[piece.name] += 1
    return identities


def _positions(positions: Iterable[tuple[float, float]]) -> Floats:
    return np.fromiter(chain.from_iterable(positions), dtype=float).reshape(-1, 2)
