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
from blastmap.rules.cover import BARRIERS, OBSTACLES
from blastmap.scenario import Token
from blastmap.scenario.naming import first_name
from blastmap.simulate.hits import Exposure
from blastmap.simulate.rings import Blast, Simulation
from blastmap.simulate.tracks import Reaches, Track

_BARRIERS = list(BARRIERS)


class Exposures:
    """Those of some tokens, each known by its place among them."""

    def __init__(self, simulation: Simulation, tokens: Sequence[Token]) -> None:
        self.simulation, self.tokens = simulation, tokens
        self.pairs = exposures(simulation, tokens)
        self._starts = np.searchsorted(self.pairs.points, np.arange(len(tokens) + 1)).tolist()

    def each(self, place: int) -> list[Exposure]:
        return self._made(place, np.arange(self._starts[place], self._starts[place + 1]))

    def alike(self, place: int, container: Token | None) -> Iterator[tuple[Exposure, int]]:
        """The nearest of each lot that do the same to a token, and how many the lot has."""
        start, end = self._starts[place : place + 2]
        if end - start < 2:
            return ((exposure, 1) for exposure in self.each(place))
        lots = self._lots[start:end]
        if ruled := {id for t in (self.tokens[place], container) if t for id in t.cover_from or ()}:
            blasts = (self.simulation.blasts[n] for n in self.pairs.centres[start:end].tolist())
            lots = np.where([b.strike.id in ruled for b in blasts], ~np.arange(len(lots)), lots)
        outward = np.argsort(self.pairs.distances_m[start:end], kind="stable")
        _, firsts, counts = np.unique(lots[outward], return_index=True, return_counts=True)
        rows = start + outward[firsts]
        order = np.argsort(rows)
        return zip(self._made(place, rows[order]), counts[order].tolist(), strict=True)

    def _made(self, place: int, rows: NDArray[np.intp]) -> list[Exposure]:
        columns = (column[rows].tolist() for column in (*self.pairs[1:], self._barriers))
        blasts, keys = self.simulation.blasts, self._keys
        return [
            Exposure(blasts[n], keys[n], metres, _BARRIERS[barrier])
            for n, metres, barrier in zip(*columns, strict=True)
        ]

    def _by_blast(self) -> Iterator[tuple[Blast, NDArray[np.intp]]]:
        """Each that reaches anything, with its rows of the pairs."""
        centres, blasts = self.pairs.centres, self.simulation.blasts
        order = np.argsort(centres, kind="stable")
        starts = np.searchsorted(centres[order], np.arange(len(blasts) + 1)).tolist()
        for blast, (start, end) in zip(blasts, pairwise(starts), strict=True):
            if start < end:
                yield blast, order[start:end]

    @cached_property
    def _barriers(self) -> NDArray[np.int8]:
        """For each pair, its barrier's place among them all."""
        simulation, walls = self.simulation, self.simulation.scenario.walls
        barriers = np.full(len(self.pairs.points), _BARRIERS.index("none"), np.int8)
        if not walls:
            return barriers
        spots = positions(token.at for token in self.tokens)[self.pairs.points]
        times = _times(simulation)
        for place, track in _movers(simulation, self.tokens).items():
            rows = slice(*self._starts[place : place + 2])
            spots[rows] = _met(track, times[self.pairs.centres[rows]])
        for blast, own in self._by_blast():
            sights = walls.sights_from(blast.strike.at)
            for kind in reversed(OBSTACLES):
                barriers[own[sights[kind].hides_each(spots[own])]] = _BARRIERS.index(kind)
        return barriers

    @cached_property
    def _lots(self) -> NDArray[np.int64]:
        """For each pair, a number for its situation, barrier and blast's part in a comparison."""
        lots = np.empty(len(self.pairs.points), np.int64)
        for blast, rows in self._by_blast():
            part = 2 if blast.is_rival else bool(blast.strike.versus)
            lots[rows] = blast.weapon.situation_numbers(self.pairs.distances_m[rows]) * 3 + part
        return lots * len(BARRIERS) + self._barriers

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
    movers = _movers(simulation, tokens)
    still = np.setdiff1d(np.arange(len(tokens)), list(movers))
    spots = positions(token.at for token in tokens)[still]
    points, centres, distances_m = within_reach(simulation.world, hubs, reach_m, spots)
    pairs = Pairs(still[points], centres, distances_m)
    if not movers:
        return pairs
    parts, total = [pairs], len(points)
    for part in _along_routes(simulation, movers, hubs, reach_m):
        parts.append(part)
        limits.EXPOSURES.check(total := total + len(part.points))
    points, centres, distances_m = map(np.concatenate, zip(*parts, strict=True))
    order = np.argsort(points, kind="stable")
    return Pairs(points[order], centres[order], distances_m[order])


def _along_routes(
    simulation: Simulation, movers: dict[int, Track], hubs: Floats, reach_m: Floats
) -> Iterator[Pairs]:
    """A timed strike finds a token where its route, or its vehicle's, will have taken it."""
    world, times = simulation.world, _times(simulation)
    reaches = Reaches(hubs, world.space(hubs), reach_m)
    for place, track in movers.items():
        if len(centres := track.may_pass(reaches)):
            _, distances_m = world.course(hubs[centres], _met(track, times[centres]))
            kept = np.flatnonzero(distances_m <= reach_m[centres])
            yield Pairs(np.full(len(kept), place), centres[kept], distances_m[kept])


def _movers(simulation: Simulation, tokens: Sequence[Token]) -> dict[int, Track]:
    scenario, world = simulation.scenario, simulation.world
    drivers = [token.inside or token.id for token in tokens]
    wanted = set(drivers)
    routed = (token for token in scenario.tokens if token.route and token.id in wanted)
    tracks = {token.id: Track(world, token, scenario.now_s) for token in routed}
    own = enumerate(map(tracks.get, drivers))
    return {place: track for place, track in own if track and track.legs}


def _times(simulation: Simulation) -> Floats:
    now_s = simulation.scenario.now_s
    return np.array([max(blast.strike.time or 0, now_s) for blast in simulation.blasts], float)


def _met(track: Track, times: Floats) -> Floats:
    moments, repeats = np.unique(times, return_inverse=True)
    return positions(map(track.at, moments.tolist()))[repeats]


def reaches_m(blasts: Sequence[Blast], tokens: Sequence[Token]) -> list[float]:
    most_exposed = cache(
        lambda book: book.most_exposed(book.target(token.kind, token.traits) for token in tokens)
    )
    reach_m = cache(lambda weapon: weapon.book.reach_m(weapon, most_exposed(weapon.book)))
    return [reach_m(blast.weapon) for blast in blasts]


def positions(positions: Iterable[tuple[float, float]]) -> Floats:
    return np.fromiter(chain.from_iterable(positions), dtype=float).reshape(-1, 2)
