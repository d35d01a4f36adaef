"""What lingers: the ground of strikes that have gone off, and the GM's hot zones."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Protocol

from blastmap.rules import AnyRulebook, Rulebooks, Zone
from blastmap.scenario import Place, Strike
from blastmap.simulate.tracks import Spell, Track
from blastmap.times import HOUR_S


class Reading(NamedTuple):
    rads_per_hour: float | None
    """None outside. Contamination that is not measured in rads has 0."""
    until_s: float


class Source(Protocol):
    """As one token meets it."""

    id: str
    name: str
    book: AnyRulebook

    def read(self, time_s: float) -> Reading: ...


class Ground:
    """A strike's lingering rings, which change as it ages."""

    def __init__(self, strike: Strike, rulebooks: Rulebooks) -> None:
        self.strike, self.weapon = strike, strike.weapon(rulebooks)
        self.book = self.weapon.book
        self.reach_m = max((z.radius_m for z in self.weapon.zones if z.lingers), default=-1.0)
        self._zones = cache(
            lambda *changes: [
                zone for zone in strike.weapon(rulebooks, dict(changes)).zones if zone.lingers
            ]
        )

    def phase(self, time_s: float) -> tuple[Sequence[Zone], float]:
        """Its rings at a time, the strongest first, and when they next change."""
        assert self.strike.went_off is not None
        if time_s < self.strike.went_off:
            return (), self.strike.went_off
        changes, ends = self.strike.phase_at(self.weapon, time_s)
        return self._zones(*changes.items()), ends


class NearGround:
    def __init__(self, ground: Ground, track: Track, distance_m: float | None) -> None:
        self.name, self.book, self.ground = ground.strike.name, ground.book, ground
        self.id, centre = str(ground.strike.id), ground.strike.at
        self._spells = cache(lambda radius_m: track.spells_near(centre, radius_m, distance_m))

    def read(self, time_s: float) -> Reading:
        zones, until_s = self.ground.phase(time_s)
        for zone in zones:
            is_inside, changes_s = _during(self._spells(zone.radius_m), time_s)
            until_s = min(until_s, changes_s)
            if is_inside:
                return Reading((zone.rads or 0) * HOUR_S / self.book.timing.turn_s, until_s)
        return Reading(None, until_s)


class HotZone:
    def __init__(self, place: Place, book: AnyRulebook, track: Track) -> None:
        self.id, self.name, self.book, self.place = str(place.id), place.name, book, place
        self._spells = track.spells_in(place.path)

    def read(self, time_s: float) -> Reading:
        is_inside, until_s = _during(self._spells, time_s)
        return Reading(self.place.rads_per_hour if is_inside else None, until_s)


def _during(spells: Sequence[Spell], time_s: float) -> tuple[bool, float]:
    """Whether a time is in one of some spells, and when that may next change."""
    for start, end in spells:
        if time_s < end:
            return (True, end) if start <= time_s else (False, start)
    return False, math.inf
