"""What reaches each place, as records, as words and as GeoJSON's features."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from blastmap.render.style import BASEMAP
from blastmap.scenario.place_features import feature_of
from blastmap.simulate import Simulation
from blastmap.simulate.places import Reached, Touch, reach_places, strongest
from blastmap.units import System, show_length

PLACE_COLOUR = BASEMAP["light"]["text"]
FILL_OPACITY = 0.08


def place_records(simulation: Simulation) -> list[dict[str, Any]]:
    return list(map(_record, reach_places(simulation)))


def show_reach(reached: Reached, units: System) -> list[str]:
    """A line for each family."""
    lines = list(_lines(reached, reached.touches, units)) or ["Outside every ring"]
    if reached.versus is not None and reached.versus != reached.touches:
        other = "; ".join(_lines(reached, reached.versus, units)) or "outside every ring"
        lines.append(f"In the comparison: {other}")
    return lines


def show_place(reached: Reached, units: System) -> str:
    title = reached.place.title
    return f"{title} ({show_length(reached.length_m, units)})" if reached.length_m else title


def place_features(simulation: Simulation) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Each one's properties, with its results, and its geometry."""
    scenario, world = simulation.scenario, simulation.world
    shapes = scenario.places.on(world).shapes
    for reached, shape in zip(reach_places(simulation), shapes, strict=True):
        properties, geometry = feature_of(reached.place, shape, world)
        properties["description"] = ". ".join(show_reach(reached, scenario.units)) + "."
        properties |= {f"rings.{key}": label for key, label in strongest(reached.touches).items()}
        if reached.length_m is not None:
            properties["length_m"] = round(reached.length_m, 2)
        yield properties, geometry


def _record(reached: Reached) -> dict[str, Any]:
    place = reached.place
    record: dict[str, Any] = {"place": place.name, "form": place.form}
    if place.form == "point":
        record["at"] = list(place.path[0])
    if reached.length_m is not None:
        record["length_m"] = round(reached.length_m, 2)
    record |= _results(reached, reached.touches)
    if reached.versus is not None:
        record["versus"] = _results(reached, reached.versus)
    return record


def _results(reached: Reached, touches: Sequence[Touch]) -> dict[str, Any]:
    results: dict[str, Any] = {"rings": strongest(touches)}
    if reached.place.form != "point":
        results["within"] = [
            {"family": family, "ring": label}
            | ({} if length_m is None else {"length_m": round(length_m, 2)})
            for family, label, length_m in touches
        ]
    return results


def _lines(reached: Reached, touches: Sequence[Touch], units: System) -> Iterator[str]:
    for _, group in groupby(touches, key=lambda touch: touch.family):
        yield ", ".join(_phrases(reached, group, units))


def _phrases(reached: Reached, touches: Iterable[Touch], units: System) -> Iterator[str]:
    """A ring that holds all of a place leaves nothing to say of the weaker ones."""
    for _, label, length_m in touches:
        if length_m is None:
            yield label
        elif math.isclose(length_m, reached.length_m or 0, rel_tol=1e-6):
            yield f"{label} all along"
            return
        else:
            yield f"{label} for {show_length(length_m, units)}"
        if reached.place.form == "point":
            return
