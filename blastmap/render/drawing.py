"""The things to draw, in a world's plane. The map's scene and the PNG both paint from this."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from blastmap.geometry.discs import Floats, cut_edges, polygons_of
from blastmap.geometry.grids import Path, cell_pattern
from blastmap.geometry.worlds import BaseMap, Box, Position
from blastmap.rules import Zone
from blastmap.scenario import Token, Wall
from blastmap.simulate import Blast, Ring, Simulation
from blastmap.units import counted

Point = list[float]


class Ground(NamedTuple):
    """What lies under the rings."""

    base_map: BaseMap
    picture_box: Box | None
    """Where the GM's picture lies, if there is one."""
    grid: tuple[tuple[float, float], list[Path]] | None
    """Its period, and the paths that repeat."""


class Outline(NamedTuple):
    """A ring: the area to tint and the lines to stroke."""

    zone: Zone
    is_rival: bool
    is_past: bool
    polygons: list[Any]
    """Each is its outer path, then its holes."""
    cut_edges: list[Floats] | None
    """The lines, if they are less than the paths because it is cut at 180 degrees or a pole."""

    @property
    def paths(self) -> list[Floats]:
        return [path for polygon in self.polygons for path in polygon]

    @property
    def edges(self) -> list[Floats]:
        return self.paths if self.cut_edges is None else self.cut_edges


class Drawing:
    """Each part is worked out when asked for, since the map is sent only what has changed."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self.scenario, self.world = simulation.scenario, simulation.world

    def ground(self) -> Ground:
        picture, scale = self.scenario.picture, self.scenario.scale
        has_grid = self.world.has_squares and scale.grid != "none"
        return Ground(
            "blank" if picture else self.world.base_map,
            self.world.picture_box(picture.size) if picture else None,
            cell_pattern(scale.grid, scale.pixels_per_square) if has_grid else None,
        )

    def outlines(self, smallest_m: float = 0) -> Iterator[Outline]:
        """Every ring of at least some radius, from the bottom up."""
        rings = self.simulation.iter_rings()
        return self._outlines(ring for ring in rings if ring.zone.radius_m >= smallest_m)

    def footprints(self) -> Iterable[Outline]:
        """The rings that belong to no one blast, since they are merged."""
        return self.outlines() if self.scenario.merge else ()

    def own_outlines(self, blasts: Sequence[Blast]) -> Iterator[list[Outline]]:
        """The rest of the rings, blast by blast."""
        outlines = self._outlines(() if self.scenario.merge else self.simulation.rings_of(blasts))
        return (list(islice(outlines, len(self.simulation.shown(blast)))) for blast in blasts)

    def pins(self, blasts: Sequence[Blast]) -> Iterator[tuple[Blast, Point]]:
        blasts = [blast for blast in blasts if not blast.strike.is_stand_in]
        return zip(blasts, self.world.plane_of([blast.strike.at for blast in blasts]), strict=True)

    def tokens(self) -> Iterator[tuple[Token, Point]]:
        tokens = self.scenario.tokens
        return zip(tokens, self.world.plane_of([token.at for token in tokens]), strict=True)

    def routes(self) -> Iterator[list[Point]]:
        for token in self.scenario.tokens:
            if token.route:
                yield self._path([token.at, *token.route.path])

    def walls(self) -> Iterator[tuple[Wall, Floats]]:
        return ((wall, self.world.plane(np.array(wall.path))) for wall in self.scenario.walls)

    def hot_zones(self) -> Iterator[tuple[str, list[Point]]]:
        """Each one's label and outline."""
        for place in self.scenario.places.hot_zones:
            if place.rads_per_hour is not None:
                label = f"{place.name}: {counted(place.rads_per_hour, 'rad')} an hour"
                label += " (secret)" * bool(place.secret)
                yield label, self._path([*place.path, place.path[0]])

    def _path(self, positions: Sequence[Position]) -> list[Point]:
        """On a globe it takes the short way, which may curve or run past 180 degrees."""
        points = np.array(self.world.plane_of(self.world.shortest_way(positions)))
        if self.world.wraps:
            points[:, 0] = np.unwrap(points[:, 0], period=360)
        return list(points.tolist())

    def _outlines(self, rings: Iterable[Ring]) -> Iterator[Outline]:
        for ring in rings:
            polygons = polygons_of(ring.geojson)
            edges = cut_edges(polygons) if self.world.wraps else None
            yield Outline(ring.zone, ring.blasts[0].is_rival, ring.is_past, polygons, edges)
