"""What happens to each token."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, pairwise
from random import Random
from typing import Any, NamedTuple

import numpy as np

from blastmap.chance import Roll, roll
from blastmap.geometry.discs import Floats
from blastmap.geometry.reach import Pairs, within_reach
from blastmap.rules import AnyRulebook, Effect, Target, Weapon
from blastmap.scenario import Token
from blastmap.scenario.naming import first_name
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


def exposures(simulation: Simulation, tokens: Sequence[Token] | None = None) -> Pairs:
    """Which blasts reach which tokens: the scenario's, unless others are given."""
    blasts, tokens = simulation.blasts, simulation.scenario.tokens if tokens is None else tokens
    reach_m = cache(lambda weapon: weapon.book.reach_m(weapon))
    return within_reach(
        simulation.world,
        _positions(blast.strike.at for blast in blasts),
        np.array([reach_m(blast.weapon) for blast in blasts]),
        _positions(token.at for token in tokens),
    )


def resolve(simulation: Simulation, only: Sequence[int] | None = None) -> Iterator[Fate]:
    """The fate of every token, or of those at some indices. Rolled if the scenario has a seed."""
    scenario, blasts = simulation.scenario, simulation.blasts
    indices = range(len(scenario.tokens)) if only is None else only
    tokens = [scenario.tokens[index] for index in indices]
    pairs, spots = exposures(simulation, tokens), _positions(token.at for token in tokens)
    _, ranges = simulation.world.course(np.broadcast_to(scenario.strike.at, spots.shape), spots)
    bounds = pairwise(np.searchsorted(pairs.points, np.arange(len(tokens) + 1)).tolist())
    # Dice are seeded by who is hit and by what, so adding a token leaves the other rolls alone.
    blast_keys = _dice_keys(blasts)
    reaching = [
        (blasts[centre], blast_keys[centre], distance_m)
        for centre, distance_m in zip(
            pairs.centres.tolist(), pairs.distances_m.tolist(), strict=True
        )
    ]
    for token, range_m, (start, end) in zip(tokens, ranges.tolist(), bounds, strict=True):
        yield Fate(token, range_m, _hits(token, reaching[start:end], scenario.seed))


def _hits(
    token: Token, reaching: Sequence[tuple[Blast, str, float]], seed: int | None
) -> list[Hit]:
    hits, together = list[Hit](), defaultdict[tuple[AnyRulebook, bool], list[Hit]](list)
    for blast, blast_key, distance_m in reaching:
        book = blast.weapon.book
        for effect in effects_at(blast.weapon, distance_m, book.target(token.kind, token.traits)):
            result = rolled(effect, seed, (token.id, blast_key))
            hits.append(Hit(blast.name, distance_m, effect, result))
            together[book, blast.is_rival].append(hits[-1])
    for (book, is_rival), taken in together.items():
        target = book.target(token.kind, token.traits)
        for effect in book.aftermath([hit.effect for hit in taken], target):
            strikes = " + ".join(dict.fromkeys(hit.strike for hit in taken))
            result = rolled(effect, seed, (token.id, is_rival))
            hits.append(Hit(strikes, min(hit.distance_m for hit in taken), effect, result))
    return hits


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


def _dice_keys(blasts: Sequence[Blast]) -> list[str]:
    """A strike's id. Its rival has none, so gets one of the same form from its own title."""
    seen, keys = Counter[str](), []
    for blast in blasts:
        key = str(blast.strike.id)
        if blast.is_rival and blast.against:
            # Not its heading, whose wording can then change without changing any saved roll.
            book = blast.weapon.book
            title = blast.weapon.title if book is blast.against.book else book.title
            name = f"{first_name(blast.strike)} ({title})"
            key = f"{name} #{seen[name]}"
            seen[name] += 1
        keys.append(key)
    return keys


def _positions(positions: Iterable[tuple[float, float]]) -> Floats:
    return np.fromiter(chain.from_iterable(positions), dtype=float).reshape(-1, 2)
