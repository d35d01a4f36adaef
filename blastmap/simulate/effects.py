"""What happens to each token."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from blastmap import limits
from blastmap.geometry.discs import Floats
from blastmap.geometry.reach import Pairs, within_reach
from blastmap.geometry.worlds import Position
from blastmap.rules import AnyRulebook
from blastmap.scenario import Token
from blastmap.scenario.naming import first_name
from blastmap.scenario.record import Standing
from blastmap.simulate.hits import Exposure, Hit, carrying, hits_of, rolled
from blastmap.simulate.rings import Blast, Simulation
from blastmap.simulate.shadows import barrier_between
from blastmap.simulate.totals import Total, total_of
from blastmap.simulate.tracks import Track

Struck = list[tuple[Blast, list[Hit]]]


class Side(NamedTuple):
    """All that happens to a token together: with a comparison, under one of its two sides."""

    heading: str
    hits: list[Hit]
    hit_points: int | None


class Fate(NamedTuple):
    token: Token
    distance_m: float
    """From the selected strike."""
    sides: list[Side]
    is_rolled: bool

    @property
    def hits(self) -> list[Hit]:
        """Of all sides. Once rolled, without those of a case that did not come about."""
        hits = {id(hit): hit for side in self.sides for hit in side.hits}.values()
        return [hit for hit in hits if hit.roll or not self.is_rolled]

    @property
    def totals(self) -> list[Total]:
        return [total_of(*side, is_rolled=self.is_rolled) for side in self.sides]


def exposures(simulation: Simulation, tokens: Sequence[Token] | None = None) -> Pairs:
    """Which planned blasts reach which tokens: the scenario's, unless others are given."""
    blasts, tokens = simulation.blasts, simulation.scenario.tokens if tokens is None else tokens
    hubs = _positions(blast.strike.at for blast in blasts)
    reach_m = np.where([b.strike.went_off is None for b in blasts], reaches_m(blasts, tokens), -1)
    pairs = within_reach(simulation.world, hubs, reach_m, _positions(token.at for token in tokens))
    return _along_routes(simulation, tokens, hubs, reach_m, pairs)


def _along_routes(
    simulation: Simulation, tokens: Sequence[Token], hubs: Floats, reach_m: Floats, pairs: Pairs
) -> Pairs:
    """A timed strike finds a token where its route, or its vehicle's, will have taken it."""
    if not (tracks := _tracks(simulation)):
        return pairs
    own = (tracks.get(token.inside or token.id) for token in tokens)
    movers = {place: track for place, track in enumerate(own) if track and track.legs}
    is_still = ~np.isin(pairs.points, list(movers))
    found = list(zip(*(column[is_still].tolist() for column in pairs), strict=True))
    for place, track in movers.items():
        for centre in track.may_pass(hubs, reach_m):
            blast = simulation.blasts[centre]
            _, distance_m = simulation.world.between(
                blast.strike.at, _met(simulation, blast, track)
            )
            found += [(place, centre, distance_m)] * bool(distance_m <= reach_m[centre])
        limits.EXPOSURES.check(len(found))
    points, centres, distances_m = np.array(sorted(found), float).reshape(-1, 3).T
    return Pairs(points.astype(np.intp), centres.astype(np.intp), distances_m)


def _tracks(simulation: Simulation) -> dict[str | None, Track]:
    scenario, world = simulation.scenario, simulation.world
    return {t.id: Track(world, t, scenario.now_s) for t in scenario.tokens if t.route}


def _met(simulation: Simulation, blast: Blast, track: Track) -> Position:
    return track.at(max(blast.strike.time or 0, simulation.scenario.now_s))


def _walled(simulation: Simulation, each: Exposure, token: Token, track: Track | None) -> Exposure:
    spot = _met(simulation, each.blast, track) if track else token.at
    return each._replace(barrier=barrier_between(simulation.scenario, each.blast.strike.at, spot))


def reaches_m(blasts: Sequence[Blast], tokens: Sequence[Token]) -> list[float]:
    most_exposed = cache(
        lambda book: book.most_exposed(book.target(token.kind, token.traits) for token in tokens)
    )
    reach_m = cache(lambda weapon: weapon.book.reach_m(weapon, most_exposed(weapon.book)))
    return [reach_m(blast.weapon) for blast in blasts]


def resolve(
    simulation: Simulation, only: Sequence[int] | None = None, *, as_odds: bool = False
) -> Iterator[Fate]:
    """What the planned strikes would do to every token, or to those at some indices.

    It is rolled if the scenario has a seed, unless the odds are asked for.
    """
    seed = None if as_odds else simulation.scenario.seed
    scenario, blasts = simulation.scenario, simulation.blasts
    indices = range(len(scenario.tokens)) if only is None else only
    tokens = [scenario.tokens[index] for index in indices]
    pairs, spots = exposures(simulation, tokens), _positions(token.at for token in tokens)
    _, ranges = simulation.world.course(np.broadcast_to(scenario.strike.at, spots.shape), spots)
    bounds = pairwise(np.searchsorted(pairs.points, np.arange(len(tokens) + 1)).tolist())
    # Dice are seeded by who is hit and by what, so adding a token leaves the other rolls alone.
    blast_keys = _dice_keys(blasts)
    reaching = [
        Exposure(blasts[centre], blast_keys[centre], distance_m)
        for centre, distance_m in zip(
            pairs.centres.tolist(), pairs.distances_m.tolist(), strict=True
        )
    ]
    containers = (
        {token.id: token for token in scenario.tokens} if any(t.inside for t in tokens) else {}
    )
    headings, tracks = _headings(simulation), _tracks(simulation) if scenario.walls else {}
    for token, range_m, (start, end) in zip(tokens, ranges.tolist(), bounds, strict=True):
        container = containers.get(token.inside)
        standing = scenario.standing(token)
        near = () if standing.is_gone else reaching[start:end]
        if scenario.walls:
            track = tracks.get(token.inside or token.id)
            near = [_walled(simulation, each, token, track) for each in near]
        struck = [(each.blast, hits_of(token, container, each, seed)) for each in near]
        together = partial(_together, simulation, token, standing, seed)
        yield Fate(token, range_m, _sides(struck, headings, together), seed is not None)


def _headings(simulation: Simulation) -> list[str]:
    """One for each side: those of the selected strike's comparison, or else of the first."""
    pairs = (
        pair for pair in pairwise([*simulation.selected, *simulation.blasts]) if pair[1].is_rival
    )
    return [blast.heading for blast in next(pairs, ())] or [""]


def _sides(
    struck: Struck, headings: Sequence[str], together: Callable[..., tuple[list[Hit], int | None]]
) -> list[Side]:
    first = [(blast, hits) for blast, hits in struck if not blast.is_rival]
    sides = [Side(headings[0], *together(first, is_rival=False))]
    if len(headings) == 1:
        return sides
    if not any(blast.is_rival or blast.strike.versus for blast, _ in struck):
        return [*sides, sides[0]._replace(heading=headings[1])]
    # On the other side each rival stands in for its strike, and the rest go off all the same.
    second = [(blast, hits) for blast, hits in struck if not blast.strike.versus]
    return [*sides, Side(headings[1], *together(second, is_rival=True))]


def _together(
    simulation: Simulation,
    token: Token,
    standing: Standing,
    seed: int | None,
    struck: Struck,
    *,
    is_rival: bool,
) -> tuple[list[Hit], int | None]:
    """The hits with what follows from them all, and the hit points that they are set against."""
    hits, by_book = list[Hit](), defaultdict[AnyRulebook, list[Hit]](list)
    for blast, some in struck:
        hits += some
        by_book[blast.weapon.book] += some
    books = by_book or [simulation.rulebooks[simulation.scenario.strike.rules]]
    targets = {book: book.target(token.kind, carrying(book, token, standing)) for book in books}
    hit_points = next(filter(None, (book.hit_points(each) for book, each in targets.items())), None)
    hit_points = hit_points and max(1, hit_points - standing.damage)
    if final := next((hit for hit in hits if hit.effect.is_final), None):
        return [final], hit_points
    for book, some in by_book.items():
        for effect in book.aftermath([hit.effect for hit in some], targets[book]) if some else ():
            strikes = " + ".join(dict.fromkeys(hit.strike for hit in some))
            result = rolled(effect, seed, (token.id, is_rival))
            hits.append(Hit(strikes, min(hit.distance_m for hit in some), effect, result))
    return hits, hit_points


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
