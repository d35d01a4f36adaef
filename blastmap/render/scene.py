"""A simulation as the data that the map's scripts draw. They hold no rules of their own."""

from collections.abc import Sequence
from typing import Any

import orjson

from blastmap import limits
from blastmap.render.drawing import Drawing, Outline
from blastmap.render.framing import frame
from blastmap.render.style import look_name
from blastmap.render.tokens import tokens
from blastmap.render.walls import barriers, floor
from blastmap.render.windows import is_azimuthal, pinned_window, plain
from blastmap.render.zones import described
from blastmap.rules import Family
from blastmap.scenario import Scenario
from blastmap.simulate import Blast, Simulation
from blastmap.units import show_area

Json = dict[str, Any]


def to_json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


def check_fits_a_map(scenario: Scenario) -> None:
    limits.PAGE_STRIKES.check(len(scenario.strikes))
    limits.PAGE_TOKENS.check(len(scenario.tokens))


def scene(simulation: Simulation, picture_url: str | None, pinned_url: str | None = None) -> Json:
    """All that is light. The strikes, footprints, walls and places are added beside it."""
    scenario, drawing = simulation.scenario, Drawing(simulation)
    return {
        "stage": _stage(drawing, picture_url, pinned_url),
        "count": len(scenario.strikes),
        "selected": scenario.selected,
        "strikeless": scenario.strike.is_stand_in,
        "frame": plain(frame(simulation, simulation.selected)),
        "tokens": tokens(drawing),
        "routes": list(drawing.routes()),
        "zones": [{"name": label, "path": path} for label, path in drawing.hot_zones()],
        "floor": floor(scenario),
        "hidden": scenario.hidden,
        "units": scenario.map_units,
        "unitsAreFixed": scenario.own_system is not None,
        "split": scenario.layout == "side by side" and len(simulation.selected) > 1,
    }


def bundle(simulation: Simulation, blasts: Sequence[Blast], omit: tuple[Family, ...] = ()) -> Json:
    """Some blasts with their rings. Those that share a weapon share its description."""
    scenario, world, drawing = simulation.scenario, simulation.world, Drawing(simulation)
    weapons = {weapon: place for place, weapon in enumerate({b.weapon: 0 for b in blasts})}
    spots = world.plane_of([blast.strike.at for blast in blasts])
    drawn = zip(blasts, spots, drawing.own_outlines(blasts), strict=True)
    return {
        "weapons": [
            described(weapon, world, scenario.map_units, omit, has_walls=bool(scenario.walls))
            for weapon in weapons
        ],
        "blasts": [
            {
                "number": blast.number,
                "id": blast.strike.id,
                "name": blast.strike.name,
                "heading": blast.heading,
                "subheading": blast.subheading,
                "place": blast.strike.place_on(world),
                "at": at,
                "rival": blast.is_rival,
                "azimuthal": is_azimuthal(simulation, blast),
                "spent": blast.strike.went_off is not None,
                "weapon": weapons[blast.weapon],
                "rings": list(map(_ring, outlines)),
                **_shaded(simulation, blast),
            }
            for blast, at, outlines in drawn
        ],
    }


def footprints(simulation: Simulation) -> list[Json]:
    return list(map(_ring, Drawing(simulation).footprints()))


def _shaded(simulation: Simulation, blast: Blast) -> Json:
    if not simulation.scenario.walls:
        return {}
    units, rings = simulation.scenario.map_units, simulation.shown(blast)
    areas = {zone.label: show_area(simulation.area_m2(blast, zone), units) for zone in rings}
    return {"barriers": barriers(simulation, blast), "areas": areas}


def _stage(drawing: Drawing, picture_url: str | None, pinned_url: str | None) -> Json:
    pinned = pinned_window(drawing.scenario)
    world, (base_map, box, grid) = drawing.world, drawing.ground()
    return {
        "name": world.name,
        "picture": box and {"url": picture_url, "box": tuple(box)},
        "pinned": pinned and {"url": pinned_url, "frame": plain(pinned)},
        "earth": base_map == "earth",
        "grid": grid,
        **world.projection(under_picture=box is not None),
    }


def _ring(outline: Outline) -> Json:
    return {
        "family": outline.zone.family,
        "look": look_name(outline.zone),
        "label": outline.zone.label,
        "metres": outline.zone.radius_m,
        "rival": outline.is_rival,
        "past": outline.is_past,
        "paths": [path.ravel() for path in outline.paths],
        "edges": outline.cut_edges and [edge.ravel() for edge in outline.cut_edges],
    }
