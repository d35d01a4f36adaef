"""Where walls meet blasts: a token's cover, and a ring's shape. Both come from one `Sight`."""

from functools import cached_property
from typing import Any

import numpy as np
import shapely

from blastmap.geometry.worlds import Position
from blastmap.rules import Weapon, Zone
from blastmap.rules.cover import OBSTACLES, Barrier
from blastmap.scenario import Scenario


def barrier_between(scenario: Scenario, charge: Position, spot: Position) -> Barrier:
    if not scenario.walls:
        return "none"
    sights = scenario.walls.sights_from(charge)
    return next((kind for kind in OBSTACLES if sights[kind].hides(spot)), "none")


class Shadows:
    """Those of one blast, in the plane."""

    def __init__(self, scenario: Scenario, charge: Position, weapon: Weapon[Any]) -> None:
        self._scenario, self._charge, self._weapon = scenario, charge, weapon
        self._rings = dict[Zone, shapely.Polygon | None]()

    @cached_property
    def short_of(self) -> dict[Barrier, shapely.Polygon]:
        """The ground that the blast reaches before it meets a barrier of each kind, or a better."""
        scenario, regions = self._scenario, dict[int, shapely.Polygon]()
        reach = max(self._weapon.edges, default=1) / scenario.scale.metres_per_pixel
        sights = scenario.walls.sights_from(self._charge)
        for sight in sights.values():
            if id(sight) not in regions:
                in_the_plane = shapely.transform(sight.region(reach), scenario.surface.plane)
                regions[id(sight)] = _whole(in_the_plane)
        return {kind: regions[id(sights[kind])] for kind in OBSTACLES}

    def ring(self, zone: Zone) -> shapely.Polygon | None:
        """Where a person takes a zone's effect or a stronger one. None if that is its disc."""
        if zone not in self._rings:
            self._rings[zone] = self._ring(zone)
        return self._rings[zone]

    def reach_m(self, zone: Zone, bearing: float) -> float:
        """How far its ring goes in one direction."""
        rim = self._scenario.surface.travel(self._charge, bearing, zone.radius_m)
        sights = self._scenario.walls.sights_from(self._charge)
        to_wall_m, to_low_m = (sights[kind].clear_share(rim) * zone.radius_m for kind in OBSTACLES)
        walled_m, low_m = (self._weapon.reach_behind(zone, kind) for kind in OBSTACLES)
        return max(to_low_m, min(to_wall_m, low_m), walled_m)

    def _ring(self, zone: Zone) -> shapely.Polygon | None:
        walled_m, low_m = (self._weapon.reach_behind(zone, kind) for kind in OBSTACLES)
        if walled_m == zone.radius_m:
            return None
        # Of two kinds of ground on which it reaches as far, the wider one holds the other.
        grounds = {zone.radius_m: self.short_of["low"]} | {low_m: self.short_of["wall"]}
        radii = [radius_m for radius_m in (*grounds, walled_m) if radius_m]
        centres = np.tile(np.array(self._charge, float), (len(radii), 1))
        discs = self._scenario.surface.discs(centres, np.array(radii)).shapes()
        if grounds[zone.radius_m].covers(discs[0]):
            return None
        parts = [
            disc if radius_m == walled_m else disc & grounds[radius_m]
            for radius_m, disc in zip(radii, discs, strict=True)
        ]
        return _whole(shapely.union_all(parts))


def _whole(shape: shapely.Geometry) -> shapely.Polygon:
    """All of it is seen from the charge, so a second part or a hole is a crumb of rounding."""
    largest = max(shapely.get_parts(shape), key=lambda part: part.area)
    return shapely.orient_polygons(shapely.Polygon(largest.exterior))
