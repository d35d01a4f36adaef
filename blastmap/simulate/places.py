"""Which rings reach the GM's places, and how much of each road lies in them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from blastmap.geometry.figures import Shapes, lengths_m
from blastmap.geometry.merging import union_of
from blastmap.rules import FAMILIES, Family, Zone
from blastmap.scenario import Place
from blastmap.scenario.places import Places
from blastmap.simulate.rings import Blast, Simulation

Kind = tuple[Family, str]
"""A ring's family and label. Rings of one kind count as one, whichever strike they are of."""
Strength = tuple[float, int]
# For so few it pays to find the rings that are near each, before any are merged.
FEW_PLACES = 100
_ROOM = (-1e-3, -1e-3, 1e-3, 1e-3)


class Touch(NamedTuple):
    family: Family
    label: str
    length_m: float | None
    """How much of a road is inside it, and so also inside any weaker ring around it."""


class Reached(NamedTuple):
    place: Place
    length_m: float | None
    touches: Sequence[Touch]
    """By family, the strongest first."""
    versus: Sequence[Touch] | None
    """The same with each compared strike's other side in its stead, if any is compared."""


def strongest(touches: Sequence[Touch]) -> dict[Family, str]:
    labels = dict[Family, str]()
    for touch in touches:
        labels.setdefault(touch.family, touch.label)
    return labels


def reach_places(simulation: Simulation, places: Places | None = None) -> list[Reached]:
    """For some places, or all the scenario's. Every ring that is drawn counts, spent or not."""
    places = simulation.scenario.places if places is None else places
    if not places:
        return []
    blasts = simulation.blasts
    roads = [n for n, place in enumerate(places) if place.form == "line"]
    metres = lengths_m(simulation.world, places.on(simulation.world).shapes[roads])
    whole = dict(zip(roads, metres.tolist(), strict=True))
    own = _touches(simulation, places, whole, [blast for blast in blasts if not blast.is_rival])
    rivals = [blast for blast in blasts if blast.is_rival or blast.against is None]
    is_compared = any(blast.is_rival for blast in rivals)
    versus = _touches(simulation, places, whole, rivals) if is_compared else None
    return [
        Reached(place, whole.get(n), own.get(n, ()), None if versus is None else versus.get(n, ()))
        for n, place in enumerate(places)
    ]


def _touches(
    simulation: Simulation, places: Places, whole: dict[int, float], blasts: Sequence[Blast]
) -> dict[int, list[Touch]]:
    """`whole` has the length of each road."""
    layout, touches = places.on(simulation.world), defaultdict[int, list[Touch]](list)
    is_road = np.array([place.form == "line" for place in places])
    extent = shapely.box(*shapely.total_bounds(layout.shapes)).buffer(1e-6)
    targets = layout.shapes if len(places) <= FEW_PLACES else np.array([extent])
    for (family, label), discs in _by_kind(simulation, blasts):
        near = discs[np.unique(shapely.STRtree(discs).query(targets)[1])]
        if not len(near):
            continue
        footprint = shapely.get_parts(union_of(near))
        parts, numbers = layout.tree.query(footprint, "intersects")
        lengths = dict[int, float | None].fromkeys(numbers.tolist())
        parts, numbers = parts[is_road[numbers]], numbers[is_road[numbers]]
        roads, areas = layout.shapes[numbers], footprint[parts]
        shapely.prepare(areas)
        metres, is_cut = np.array([whole[n] for n in numbers]), ~shapely.covers(areas, roads)
        inside = np.fromiter(map(_inside, roads[is_cut], areas[is_cut]), object)
        metres[is_cut] = lengths_m(simulation.world, inside)
        for number, length_m in zip(numbers.tolist(), metres.tolist(), strict=True):
            lengths[number] = (lengths[number] or 0) + length_m
        for number, total_m in lengths.items():
            touches[number].append(Touch(family, label, total_m))
    return touches


def _inside(road: shapely.LineString, area: shapely.Polygon) -> shapely.Geometry:
    """Side by side, since an intersection counts only once a stretch that a road goes twice."""
    around = shapely.clip_by_rect(area, *np.add(road.bounds, _ROOM))
    pieces = np.array([road]) if road.is_simple else _sides(road)
    pieces = pieces[shapely.intersects(area, pieces)]
    is_cut = ~shapely.contains_properly(area, pieces)
    pieces[is_cut] = shapely.intersection(pieces[is_cut], around if around.is_valid else area)
    return shapely.GeometryCollection(list(shapely.get_parts(pieces)))


def _sides(road: shapely.Geometry) -> Shapes:
    points, parts = shapely.get_coordinates(shapely.get_parts(road), return_index=True)
    ends = np.stack([points[:-1], points[1:]], axis=1)
    return np.asarray(shapely.linestrings(ends[np.diff(parts) == 0]))


def _by_kind(simulation: Simulation, blasts: Sequence[Blast]) -> Iterator[tuple[Kind, Shapes]]:
    """The rings as they are drawn: by family, the strongest kind first."""
    members, strengths = defaultdict[Kind, list[int]](list), dict[Kind, Strength]()
    for index, zone in enumerate(zone for blast in blasts for zone in simulation.shown(blast)):
        members[zone.family, zone.label].append(index)
    if not members:
        return
    for weapon in dict.fromkeys(blast.weapon for blast in blasts):
        for zone, strength in _strengths(weapon.rings):
            kind = zone.family, zone.label
            strengths[kind] = max(strength, strengths.get(kind, strength))
    shapes = simulation.discs(blasts).shapes()
    ranked = sorted(members, key=strengths.__getitem__, reverse=True)
    for kind in sorted(ranked, key=lambda kind: FAMILIES.index(kind[0])):
        yield kind, shapes[members[kind]]


def _strengths(rings: Sequence[Zone]) -> Iterator[tuple[Zone, Strength]]:
    """Its rads or mean damage. A ring that has no more of either outranks those around it."""
    hazards = defaultdict[tuple[Family, str], list[Zone]](list)
    for zone in rings:
        hazards[zone.family, zone.hazard].append(zone)
    for zones in hazards.values():
        figures = [zone.rads or (zone.dice.mean if zone.dice else 0) for zone in zones]
        power, steps = 0.0, 0
        for number, zone in enumerate(zones):
            # Inside the last ring that is worth rolling for, nothing is left.
            figure = math.inf if power and not any(figures[number:]) else figures[number]
            power, steps = (figure, 0) if figure > power else (power, steps + 1)
            yield zone, (power, steps)
