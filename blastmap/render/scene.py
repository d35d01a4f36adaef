"""A simulation as the data that the map's scripts draw. They hold no rules of their own."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import orjson

from blastmap import limits
from blastmap.geometry.worlds import World
from blastmap.render.drawing import Drawing, Outline
from blastmap.render.framing import frame
from blastmap.render.tokens import tokens
from blastmap.rules import Family, Weapon
from blastmap.scenario import Scenario
from blastmap.simulate import Blast, Simulation
from blastmap.units import Units, show_area, show_length

Json = dict[str, Any]


def to_json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


def check_fits_a_map(scenario: Scenario) -> None:
    limits.PAGE_STRIKES.check(len(scenario.strikes))
    limits.PAGE_TOKENS.check(len(scenario.tokens))


def scene(simulation: Simulation, picture_url: str | None) -> Json:
    """All that is light. The strikes, footprints and backdrop are added beside it."""
    scenario, drawing = simulation.scenario, Drawing(simulation)
    return {
        "stage": _stage(drawing, picture_url),
        "count": len(scenario.strikes),
        "selected": scenario.selected,
        "strikeless": scenario.strike.is_stand_in,
        "frame": tuple(frame(simulation, simulation.selected)),
        "tokens": tokens(drawing),
        "routes": list(drawing.routes()),
        "zones": [{"name": label, "path": path} for label, path in drawing.hot_zones()],
        "hidden": scenario.hidden,
        "units": scenario.units,
        "split": scenario.layout == "side by side" and len(simulation.selected) > 1,
    }


def bundle(simulation: Simulation, blasts: Sequence[Blast], omit: tuple[Family, ...] = ()) -> Json:
    """Some blasts with their rings. Those that share a weapon share its description."""
    scenario, world, drawing = simulation.scenario, simulation.world, Drawing(simulation)
    weapons = {weapon: place for place, weapon in enumerate({b.weapon: 0 for b in blasts})}
    spots = world.plane_of([blast.strike.at for blast in blasts])
    drawn = zip(blasts, spots, drawing.own_outlines(blasts), strict=True)
    return {
        "weapons": [_weapon(weapon, world, scenario.units, omit) for weapon in weapons],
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
                "spent": blast.strike.went_off is not None,
                "weapon": weapons[blast.weapon],
                "rings": list(map(_ring, outlines)),
            }
            for blast, at, outlines in drawn
        ],
    }


def footprints(simulation: Simulation) -> list[Json]:
    return list(map(_ring, Drawing(simulation).footprints()))


def backdrop(scenario: Scenario) -> list[Json]:
    return [shape.model_dump(exclude={"secret"}) for shape in scenario.backdrop]


def _stage(drawing: Drawing, picture_url: str | None) -> Json:
    world, (base_map, box, grid) = drawing.world, drawing.ground()
    return {
        "name": world.name,
        "picture": box and {"url": picture_url, "box": tuple(box)},
        "earth": base_map == "earth",
        "grid": grid,
        **world.projection(drawing.scenario.strike.at, under_picture=box is not None),
    }


def _ring(outline: Outline) -> Json:
    return {
        "family": outline.zone.family,
        "label": outline.zone.label,
        "rival": outline.is_rival,
        "past": outline.is_past,
        "paths": [path.ravel() for path in outline.paths],
        "edges": outline.cut_edges and [edge.ravel() for edge in outline.cut_edges],
    }


@lru_cache(maxsize=512)
def _weapon(
    weapon: Weapon[Any], world: World, units: Units, omit: tuple[Family, ...]
) -> orjson.Fragment:
    book = weapon.book
    zones = [
        {
            "family": zone.family,
            "hazard": f"{zone.family} {zone.hazard}",
            "label": zone.label,
            "metres": zone.radius_m,
            "gist": zone.gist,
            "row": zone.drawn
            and {
                "radius": show_length(zone.radius_m, units),
                "area": show_area(world.disc_area(zone.radius_m), units),
                "summary": zone.summary,
                "note": zone.note,
            },
        }
        for zone in weapon.zones
        if zone.family not in omit
    ]
    about = {
        "title": weapon.title,
        "book": book.full_title,
        "notes": list(book.notes(weapon)),
        "glossary": book.table.glossary,
        "zones": zones,
    }
    return orjson.Fragment(orjson.dumps(about))
