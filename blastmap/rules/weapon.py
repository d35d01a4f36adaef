"""The two things that a rulebook is asked about: a weapon, and a target."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from blastmap.errors import BlastmapError, either, quoted
from blastmap.rules.cover import NO_COVER, Barrier, Cover
from blastmap.rules.effects import FAMILIES, Zone
from blastmap.rules.fields import Fields
from blastmap.rules.kinds import Category

if TYPE_CHECKING:
    from blastmap.rules.book import Rulebook

OptionsT = TypeVar("OptionsT", bound=Fields)
TraitsT = TypeVar("TraitsT", bound=Fields)

# A point on an edge is inside, even after a trip through floating-point geometry.
EDGE_M = 1e-6


class UnknownFamilyError(BlastmapError):
    def __init__(self, zone: Zone) -> None:
        super().__init__(
            f"The zone {quoted(zone.label)} has the unknown family {quoted(zone.family)}. "
            f"Use {either(FAMILIES)}."
        )


@dataclass(frozen=True, eq=False)
class Target(Generic[TraitsT]):
    """A token as one rulebook sees it."""

    category: Category
    traits: TraitsT
    container: "Target[TraitsT] | None" = None
    """The vehicle or building that it is inside, while that holds together."""
    cover: Cover = NO_COVER


@dataclass(eq=False)
class Situation:
    """A band of distance within which effects do not change. Weapons that act alike share one."""

    weapon: "Weapon[Any]"
    distance_m: float
    number: int = field(default_factory=count(1).__next__)


@dataclass(eq=False)
class Weapon(Generic[OptionsT]):
    """A yield, burst and options that one rulebook has accepted."""

    book: "Rulebook[Any, OptionsT, Any]"
    yield_text: str
    kt: float | None
    burst: str | None
    options: OptionsT

    def __post_init__(self) -> None:
        self.zones = list(self.book.zones(self))
        for zone in self.zones:
            if zone.family not in FAMILIES:
                raise UnknownFamilyError(zone)
        drawn = [zone for zone in reversed(self.zones) if zone.drawn]
        self.rings = sorted(drawn, key=attrgetter("radius_m"), reverse=True)

    @cached_property
    def title(self) -> str:
        return self.book.describe(self)

    @cached_property
    def edges(self) -> list[float]:
        """The distances at which something changes."""
        return sorted({zone.radius_m + EDGE_M for zone in self.zones})

    @cached_property
    def bands(self) -> list[float]:
        """The distances at which the effects on some token change."""
        return sorted({*self.edges, *(metres + EDGE_M for metres in self.book.more_edges(self))})

    @cached_property
    def situations(self) -> list[Situation]:
        """One for each band."""
        likeness = self.book.likeness(self)
        known = {} if likeness is None else self.book.situations.setdefault(likeness, {})
        keys = range(len(self.bands)) if likeness is None else self._rings_by_band()
        # Just inside the edge, since a rulebook may work the same edge out with other rounding.
        return [
            known.get(key) or known.setdefault(key, Situation(self, edge_m - EDGE_M / 2))
            for key, edge_m in zip(keys, self.bands, strict=True)
        ]

    def situation_at(self, distance_m: float) -> Situation | None:
        band = bisect_left(self.bands, distance_m)
        return self.situations[band] if band < len(self.bands) else None

    def situation_numbers(self, distances_m: NDArray[np.float64]) -> NDArray[np.int64]:
        """0 where nothing happens."""
        bands, numbers = self._arrays
        return numbers[bands.searchsorted(distances_m)]

    @cached_property
    def _arrays(self) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
        return np.array(self.bands), np.array([*(each.number for each in self.situations), 0])

    def _rings_by_band(self) -> list[Hashable]:
        """What tells each band from the others: its strongest zones, and the edges beyond it."""
        ending = defaultdict[float, list[tuple[int, Zone]]](list)
        for rank, zone in enumerate(self.zones):
            ending[zone.radius_m + EDGE_M].append((rank, zone))
        more = {metres + EDGE_M for metres in self.book.more_edges(self)}
        ranks, names = dict[Hashable, int](), dict[Hashable, Hashable]()
        keys, beyond = list[Hashable](), 0
        for edge_m in reversed(self.bands):
            beyond += edge_m in more
            for rank, zone in ending.get(edge_m, ()):
                if rank <= ranks.get(hazard := (zone.family, zone.hazard), rank):
                    ranks[hazard], names[hazard] = rank, (zone.label, zone.level, zone.note)
            keys.append((beyond, frozenset(names.values())))
        return keys[::-1]

    def zones_at(self, distance_m: float) -> list[Zone]:
        """The strongest zone of each hazard at a distance."""
        strongest: dict[tuple[str, str], Zone] = {}
        for zone in self.zones:
            if distance_m <= zone.radius_m + EDGE_M:
                strongest.setdefault((zone.family, zone.hazard), zone)
        return list(strongest.values())

    def zones_behind(self, barrier: Barrier) -> list[Zone]:
        return list(filter(None, (self.book.behind(self, zone, barrier) for zone in self.zones)))

    def reach_behind(self, zone: Zone, barrier: Barrier) -> float:
        """How far out a person behind a barrier takes this zone's effect, or a stronger one."""
        stronger = self.zones[: self.zones.index(zone) + 1]
        own = (z for z in stronger if (z.family, z.hazard) == (zone.family, zone.hazard))
        left = filter(None, (self.book.behind(self, each, barrier) for each in own))
        return max((each.radius_m for each in left), default=0)
