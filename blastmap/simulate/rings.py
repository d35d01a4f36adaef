"""A scenario's strikes, armed by their rulebooks and laid on its world."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from blastmap import limits
from blastmap.errors import BlastmapError, located, quoted
from blastmap.geometry.discs import Discs, shape_geojson
from blastmap.geometry.merging import union_of
from blastmap.rules import Weapon, Zone
from blastmap.scenario import Scenario, Strike
from blastmap.simulate.comparison import names, shared
from blastmap.simulate.shadows import Shadows

# Rings are made so many strikes at a time, so memory stays flat however many there are.
STRIKES_A_BATCH = 600


class Blast(NamedTuple):
    """One detonation. A strike that is compared with another has two."""

    name: str
    number: int
    """Its strike's place in the scenario."""
    strike: Strike
    weapon: Weapon[Any]
    is_rival: bool = False
    against: Weapon[Any] | None = None
    """The other weapon of its comparison."""

    def is_past(self, zone: Zone) -> bool:
        """Whether a ring's work is done. A crater stays, and so does what lingers."""
        is_over = self.strike.went_off is not None or self.weapon.book.timing.is_over(self.weapon)
        return is_over and not (zone.lingers or zone.family == "crater")

    @property
    def heading(self) -> str:
        """What it is. In a comparison, all that sets it apart."""
        if self.against is None:
            return self.weapon.title
        if self.is_rival:
            return names(self.against, self.weapon)[1]
        return names(self.weapon, self.against)[0]

    @property
    def subheading(self) -> str:
        """What its heading leaves out."""
        return shared(self.weapon, self.against) if self.against else self.weapon.book.full_title


class Ring(NamedTuple):
    """A zone on the ground: one blast's disc, or the merged footprint of several."""

    blasts: tuple[Blast, ...]
    zone: Zone
    geojson: dict[str, Any]

    @property
    def is_past(self) -> bool:
        return self.blasts[0].is_past(self.zone)

    @property
    def geometry(self) -> shapely.Geometry:
        return shapely.geometry.shape(self.geojson)


class Simulation:
    """A scenario that its rulebooks have accepted."""

    def __init__(self, scenario: Scenario) -> None:
        limits.WALLED_STRIKES.check(len(scenario.strikes) if scenario.walls else 0)
        self.scenario = scenario
        self.world = scenario.surface
        self.rulebooks = scenario.rulebooks
        self.blasts = [
            blast for number in range(len(scenario.strikes)) for blast in self._arm(number)
        ]
        self._check_tokens()
        self._shadows = lru_cache(STRIKES_A_BATCH)(partial(Shadows, scenario))

    @property
    def selected(self) -> list[Blast]:
        """The selected strike's blast, then its rival if it has one."""
        return [blast for blast in self.blasts if blast.number == self.scenario.selected]

    @cached_property
    def rings(self) -> list[Ring]:
        """Every ring that is shown, the largest first within each strike."""
        return list(self.iter_rings())

    def iter_rings(self) -> Iterator[Ring]:
        return iter(self._footprints) if self.scenario.merge else self.rings_of(self.blasts)

    def shapes(self) -> NDArray[np.object_]:
        """The Shapely geometry of each of `rings`, made in one go."""
        if self.scenario.merge:
            return np.array([ring.geometry for ring in self.rings], dtype=object)
        return self.discs(self.blasts).shapes()

    def shown(self, blast: Blast) -> list[Zone]:
        hidden, rings = self.scenario.hidden, blast.weapon.rings
        if blast.strike.stopped:
            return []
        return [zone for zone in rings if zone.family not in hidden] if hidden else rings

    def outermost_m(self, blast: Blast) -> float:
        """How much room a blast needs, even if its rings are hidden or it has none."""
        rings = self.shown(blast) or blast.weapon.rings
        return rings[0].radius_m if rings else 10

    def shadows(self, blast: Blast) -> Shadows:
        return self._shadows(blast.strike.at, blast.weapon)

    def shadowed(self, blast: Blast, zone: Zone) -> shapely.Polygon | None:
        """A ring's shape, if walls have made it less than a disc."""
        return self.shadows(blast).ring(zone) if self.scenario.walls else None

    def area_m2(self, blast: Blast, zone: Zone) -> float:
        if shape := self.shadowed(blast, zone):
            return shape.area * self.scenario.scale.metres_per_pixel**2
        return self.world.disc_area(zone.radius_m)

    def reach_m(self, blast: Blast, zone: Zone, bearing: float) -> float:
        return self.shadows(blast).reach_m(zone, bearing) if self.scenario.walls else zone.radius_m

    def rings_of(self, blasts: Sequence[Blast]) -> Iterator[Ring]:
        """Some blasts' own rings, unmerged."""
        for start in range(0, len(blasts), STRIKES_A_BATCH):
            batch = blasts[start : start + STRIKES_A_BATCH]
            geometries = iter(self.discs(batch).geojson())
            for blast in batch:
                alone = (blast,)
                for zone in self.shown(blast):
                    yield Ring(alone, zone, next(geometries))

    def discs(self, blasts: Sequence[Blast]) -> Discs:
        zones = [self.shown(blast) for blast in blasts]
        centres = np.array([blast.strike.at for blast in blasts], dtype=float)
        radii = np.array([zone.radius_m for rings in zones for zone in rings], dtype=float)
        discs = self.world.discs(np.repeat(centres, list(map(len, zones)), axis=0), radii)
        if self.scenario.walls:
            pairs = zip(blasts, zones, strict=True)
            shapes = (self.shadowed(blast, zone) for blast, rings in pairs for zone in rings)
            discs.irregular |= {index: shape for index, shape in enumerate(shapes) if shape}
        return discs

    @cached_property
    def _footprints(self) -> list[Ring]:
        members = [(blast, zone) for blast in self.blasts for zone in self.shown(blast)]
        kinds = defaultdict[tuple[object, ...], list[int]](list)
        for index, (blast, zone) in enumerate(members):
            kind = zone.family, zone.effect, zone.level, zone.dice, zone.rads
            kinds[blast.strike.rules, blast.is_rival, blast.is_past(zone), *kind].append(index)
        shapes, footprints = self.discs(self.blasts).shapes(), []
        for indices in kinds.values():
            blasts, zones = zip(*(members[index] for index in indices), strict=True)
            union = union_of(shapes[indices])
            footprints.append(Ring(blasts, _in_common(zones), shape_geojson(union)))
        return sorted(footprints, key=lambda ring: -ring.zone.radius_m)

    def _arm(self, number: int) -> Iterator[Blast]:
        strike = self.scenario.strikes[number]
        try:
            weapon = strike.weapon(self.rulebooks)
            if strike.went_off is not None:
                aged, _ = strike.phase_at(weapon, self.scenario.now_s)
                weapon = strike.weapon(self.rulebooks, aged)
            rival = strike.rival(self.rulebooks)
            if rival is None:
                yield Blast(strike.name, number, strike, weapon)
                return
            with located("The comparison"):
                other = rival.weapon(self.rulebooks)
            name = f"{strike.name} ({names(weapon, other)[1]})"
            yield Blast(strike.name, number, strike, weapon, against=other)
            yield Blast(name, number, rival, other, is_rival=True, against=weapon)
        except BlastmapError:
            if len(self.scenario.strikes) == 1:
                raise
            with located(quoted(strike.name)):
                raise

    def _check_tokens(self) -> None:
        books = {blast.weapon.book for blast in self.blasts}
        for token in self.scenario.tokens:
            for book in books if token.traits else ():
                with located(quoted(token.name)):
                    book.target(token.kind, token.traits)


def _in_common(zones: Sequence[Zone]) -> Zone:
    """The largest of some zones, saying only what is true of them all."""
    largest = max(zones, key=lambda zone: zone.radius_m)
    summaries = {zone.summary for zone in zones}
    shared = (
        sentence
        for sentence in largest.summary.removesuffix(".").split(". ")
        if all(sentence in summary for summary in summaries)
    )
    note = largest.note if all(zone.note == largest.note for zone in zones) else ""
    is_named_alike = all(zone.label == largest.label for zone in zones)
    return largest._replace(
        label=largest.label if is_named_alike else largest.effect.capitalize(),
        summary=" ".join(f"{sentence}." for sentence in shared) or "Its effect differs by strike.",
        note=note,
    )
