"""What happens to each token."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import chain, pairwise
from typing import NamedTuple

from blastmap import limits
from blastmap.rules import AnyRulebook
from blastmap.scenario import Token
from blastmap.simulate.exposures import Exposures, positions
from blastmap.simulate.hits import Exposure, Hit, carrying, destroy, hits_of, rolled
from blastmap.simulate.rings import Blast, Simulation
from blastmap.simulate.totals import Total, rolled_total, total_of

Struck = list[tuple[Blast, list[Hit]]]
FEW = 8
MOST_EFFECTS_A_PAIR = 20


class Side(NamedTuple):
    """All that happens to a token together: with a comparison, under one of its two sides."""

    heading: str
    hits: list[Hit]
    hit_points: int | None


class Setting(NamedTuple):
    """What the fates of some tokens share."""

    exposures: Exposures
    headings: list[str]
    containers: dict[str | None, Token]
    seed: int | None


class Fate:
    """Its hits and its totals are each worked out when asked for."""

    def __init__(self, setting: Setting, place: int, distance_m: float) -> None:
        self._setting, self._place = setting, place
        self._simulation = setting.exposures.simulation
        self.token = setting.exposures.tokens[place]
        self.distance_m = distance_m
        """From the selected strike."""
        self._container = setting.containers.get(self.token.inside)
        self._standing = self._simulation.scenario.standing(self.token)

    def __repr__(self) -> str:
        return f"<Fate of {self.token.name!r}>"

    @property
    def is_rolled(self) -> bool:
        return self._setting.seed is not None

    @property
    def nearest_hits(self) -> list[Hit]:
        """Unrolled, and of each lot of like strikes only the nearest."""
        return [hit for side in self.lots for hit in side.hits]

    @cached_property
    def hits(self) -> list[Hit]:
        """Of all sides. Once rolled, without those of a case that did not come about."""
        hits = {id(hit): hit for side in self.sides for hit in side.hits}.values()
        return [hit for hit in hits if hit.roll or not self.is_rolled]

    @cached_property
    def totals(self) -> list[Total]:
        totals = [total_of(*side) for side in self.lots]
        if not self.is_rolled:
            return totals
        return [
            total._replace(rolled=rolled_total(side.hits, side.hit_points))
            for total, side in zip(totals, self.sides, strict=True)
        ]

    @cached_property
    def sides(self) -> list[Side]:
        """Every hit, on each side of a comparison."""
        near, seed = self._setting.exposures.each(self._place), self._setting.seed
        is_doomed = self.is_rolled and len(near) > FEW and all(destroy(s.hits) for s in self.lots)
        return self._sides_of(((exposure, 1) for exposure in near), seed, is_doomed=is_doomed)

    @cached_property
    def lots(self) -> list[Side]:
        """The same, unrolled, with one hit standing for all that have its odds."""
        return self._sides_of(self._setting.exposures.alike(self._place, self._container), None)

    def _sides_of(
        self, near: Iterable[tuple[Exposure, int]], seed: int | None, *, is_doomed: bool = False
    ) -> list[Side]:
        """Beside a hit that destroys the token no other is listed, so few others are worked out."""
        struck, is_over, hit = Struck(), False, partial(hits_of, self.token, self._container)
        for exposure, times in () if self._standing.is_gone else near:
            is_moot = is_over or (is_doomed and not destroy(hit(exposure, None)))
            blast, hits = exposure.blast, [] if is_moot else hit(exposure, seed, times)
            struck.append((blast, hits))
            if hits and not (blast.is_rival or blast.strike.versus):
                is_over = destroy(hits)
        first, *others = self._setting.headings
        own = [(blast, hits) for blast, hits in struck if not blast.is_rival]
        sides = [Side(first, *self._together(own, seed, is_rival=False))]
        if not others:
            return sides
        if not any(blast.is_rival or blast.strike.versus for blast, _ in struck):
            return [*sides, sides[0]._replace(heading=others[0])]
        # On the other side each rival stands in for its strike, and the rest go off all the same.
        second = [(blast, hits) for blast, hits in struck if not blast.strike.versus]
        return [*sides, Side(others[0], *self._together(second, seed, is_rival=True))]

    def _together(
        self, struck: Struck, seed: int | None, *, is_rival: bool
    ) -> tuple[list[Hit], int | None]:
        """The hits with what follows from them all, and the hit points to set against them."""
        token, standing, simulation = self.token, self._standing, self._simulation
        hits, by_book = list[Hit](), defaultdict[AnyRulebook, list[Hit]](list)
        for blast, some in struck:
            hits += some
            by_book[blast.weapon.book] += some
        books = by_book or [simulation.rulebooks[simulation.scenario.strike.rules]]
        targets = {book: book.target(token.kind, carrying(book, token, standing)) for book in books}
        whole = next(filter(None, (book.hit_points(each) for book, each in targets.items())), None)
        hit_points = whole and whole - standing.damage
        if final := next((hit for hit in hits if hit.effect.is_final), None):
            return [final._replace(times=1)], hit_points
        for book, some in by_book.items():
            effects = list(chain.from_iterable([hit.effect] * hit.times for hit in some))
            for effect in book.aftermath(effects, targets[book]) if some else ():
                strikes = " + ".join(dict.fromkeys(hit.strike for hit in some))
                result = rolled(effect, seed, (token.id, is_rival))
                hits.append(Hit(strikes, min(hit.distance_m for hit in some), effect, result))
        return hits, hit_points


def resolve(
    simulation: Simulation,
    only: Sequence[int] | None = None,
    *,
    as_odds: bool = False,
    to_list: bool = False,
) -> Iterator[Fate]:
    """What the planned strikes would do to every token, or to those at some indices.

    It is rolled if the scenario has a seed, unless the odds are asked for. Too many hits to roll,
    or to list, are refused before the first.
    """
    scenario = simulation.scenario
    tokens = scenario.tokens if only is None else [scenario.tokens[index] for index in only]
    containers = {t.id: t for t in scenario.tokens} if any(t.inside for t in tokens) else {}
    seed = None if as_odds else scenario.seed
    setting = Setting(Exposures(simulation, tokens), _headings(simulation), containers, seed)
    if to_list or seed is not None:
        _check_number_of_hits(setting, limits.LISTED if seed is None else limits.ROLLED)
    for place, distance_m in enumerate(ranges_m(simulation, tokens)):
        yield Fate(setting, place, distance_m)


def _check_number_of_hits(setting: Setting, limit: limits.Limit) -> None:
    if len(setting.exposures.pairs.points) * MOST_EFFECTS_A_PAIR <= limit.most:
        return
    count = 0
    for place in range(len(setting.exposures.tokens)):
        count += sum({id(hit): hit.times for hit in Fate(setting, place, 0).nearest_hits}.values())
        limit.check(count)


def ranges_m(simulation: Simulation, tokens: Sequence[Token]) -> list[float]:
    """How far each is from the selected strike."""
    spots, centre = positions(token.at for token in tokens), simulation.scenario.strike.at
    return list(simulation.world.courses_from(centre, spots)[1].tolist())


def _headings(simulation: Simulation) -> list[str]:
    """One for each side: those of the selected strike's comparison, or else of the first."""
    pairs = (
        pair for pair in pairwise([*simulation.selected, *simulation.blasts]) if pair[1].is_rival
    )
    return [blast.heading for blast in next(pairs, ())] or [""]
