"""Which blasts reach which tokens, from how far and through what."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from blastmap import limits
from blastmap.geometry.discs import Floats
from blastmap.geometry.reach import Pairs, within_reach
from blastmap.geometry.worlds import Position
from blastmap.rules.cover import BARRIERS, Barrier
from blastmap.scenario import Token
from blastmap.scenario.naming import first_name
from blastmap.simulate.hits import Exposure
from blastmap.simulate.rings import Blast, Simulation
from blastmap.simulate.shadows import barrier_between
from blastmap.simulate.tracks import Track

_BARRIERS = list(BARRIERS)


class Exposures:
    """Those of some tokens, each known by its place among them."""

    def __init__(self, simulation: Simulation, tokens: Sequence[Token]) -> None:
        self.simulation, self.tokens = simulation, tokens
        self.pairs = exposures(simulation, tokens)
        self._starts = np.searchsorted(self.pairs.points, np.arange(len(tokens) + 1)).tolist()
        self._tracks = _tracks(simulation) if simulation.scenario.walls else {}

    def each(self, place: int) -> list[Exposure]:
        return self._made(place, np.arange(self._starts[place], self._starts[place + 1]))

    def alike(self, place: int, container: Token | None) -> Iterator[tuple[Exposure, int]]:
        """The nearest of each lot that do the same to a token, and how many the lot has."""
        start, end = self._starts[place : place + 2]
        if end - start < 2:
            return ((exposure, 1) for exposure in self.each(place))
        lots = self._lots[start:end]
        if self.simulation.scenario.walls:
            barriers = self._barriers(place, self.pairs.centres[start:end].tolist())
            lots = lots * len(BARRIERS) + np.fromiter(map(_BARRIERS.index, barriers), np.int64)
        if ruled := {id for t in (self.tokens[place], container) if t for id in t.cover_from or ()}:
            blasts = (self.simulation.blasts[n] for n in self.pairs.centres[start:end].tolist())
            lots = np.where([b.strike.id in ruled for b in blasts], ~np.arange(len(lots)), lots)
        outward = np.argsort(self.pairs.distances_m[start:end], kind="stable")
        _, firsts, counts = np.unique(lots[outward], return_index=True, return_counts=True)
        rows = start + outward[firsts]
        order = np.argsort(rows)
        return zip(self._made(place, rows[order]), counts[order].tolist(), strict=True)

    def _made(self, place: int, rows: NDArray[np.intp]) -> list[Exposure]:
        centres, distances_m = (column[rows].tolist() for column in self.pairs[1:])
        found = zip(centres, distances_m, self._barriers(place, centres), strict=True)
        blasts = self.simulation.blasts
        return [Exposure(blasts[n], self._keys[n], metres, behind) for n, metres, behind in found]

    def _barriers(self, place: int, centres: Sequence[int]) -> list[Barrier]:
        simulation, token = self.simulation, self.tokens[place]
        if not simulation.scenario.walls:
            return ["none"] * len(centres)
        track = self._tracks.get(token.inside or token.id)
        return [
            barrier_between(
                simulation.scenario,
                blast.strike.at,
                _met(simulation, blast, track) if track else token.at,
            )
            for blast in (simulation.blasts[centre] for centre in centres)
        ]

    @cached_property
    def _lots(self) -> NDArray[np.int64]:
        """For each pair, a number for its situation and its blast's part in a comparison."""
        _, centres, distances_m = self.pairs
        order, blasts = np.argsort(centres, kind="stable"), self.simulation.blasts
        starts = np.searchsorted(centres[order], np.arange(len(blasts) + 1)).tolist()
        lots = np.empty(len(order), np.int64)
        for blast, (start, end) in zip(blasts, pairwise(starts), strict=True):
            if start < end:
                rows = order[start:end]
                lots[rows] = blast.weapon.situation_numbers(distances_m[rows])
        parts = [2 if blast.is_rival else bool(blast.strike.versus) for blast in blasts]
        return np.asarray(lots * 3 + np.array(parts)[centres])

    @cached_property
    def _keys(self) -> list[str]:
        """What seeds a blast's dice: its strike's id, or for a rival one of the same form."""
        seen, keys = Counter[str](), []
        for blast in self.simulation.blasts:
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


def exposures(simulation: Simulation, tokens: Sequence[Token] | None = None) -> Pairs:
    """Which planned blasts reach which tokens: the scenario's, unless others are given."""
    blasts, tokens = simulation.blasts, simulation.scenario.tokens if tokens is None else tokens
    hubs = positions(blast.strike.at for blast in blasts)
    reach_m = np.where([b.strike.went_off is None for b in blasts], reaches_m(blasts, tokens), -1)
    pairs = within_reach(simulation.world, hubs, reach_m, positions(token.at for token in tokens))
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


def reaches_m(blasts: Sequence[Blast], tokens: Sequence[Token]) -> list[float]:
    most_exposed = cache(
        lambda book: book.most_exposed(book.target(token.kind, token.traits) for token in tokens)
    )
    reach_m = cache(lambda weapon: weapon.book.reach_m(weapon, most_exposed(weapon.book)))
    return [reach_m(blast.weapon) for blast in blasts]


def positions(positions: Iterable[tuple[float, float]]) -> Floats:
    return np.fromiter(chain.from_iterable(positions), dtype=float).reshape(-1, 2)
