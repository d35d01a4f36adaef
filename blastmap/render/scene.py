"""A simulation as the data that the map's scripts draw. They hold no rules of their own."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import orjson

from blastmap import limits
from blastmap.geometry.discs import polygons_of, true_edges
from blastmap.geometry.grids import cell_pattern
from blastmap.geometry.worlds import EARTH, Globe, World
from blastmap.render.framing import frame, picture_box
from blastmap.rules import Family, Weapon
from blastmap.rules.kinds import KINDS
from blastmap.scenario import Scenario
from blastmap.simulate import Blast, Ring, Simulation
from blastmap.units import Units, show_area, show_length

Json = dict[str, Any]

# Web Mercator ends at 85 degrees.
POLAR_LATITUDE = 84


def to_json(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


def check_fits_a_map(scenario: Scenario) -> None:
    limits.PAGE_STRIKES.check(len(scenario.strikes))
    limits.PAGE_TOKENS.check(len(scenario.tokens))


def scene(simulation: Simulation, picture_url: str | None) -> Json:
    """All that is light. The strikes, footprints and backdrop are added beside it."""
    scenario, world = simulation.scenario, simulation.world
    spots = world.plane_of([token.at for token in scenario.tokens])
    return {
        "stage": _stage(scenario, world, picture_url),
        "count": len(scenario.strikes),
        "selected": scenario.selected,
        "frame": tuple(frame(simulation, simulation.selected)),
        "tokens": [
            {"id": token.id, "name": token.name, "category": KINDS[token.kind], "at": at}
            for token, at in zip(scenario.tokens, spots, strict=True)
        ],
        "hidden": scenario.hidden,
        "units": scenario.units,
        "split": scenario.layout == "side by side" and len(simulation.selected) > 1,
    }


def bundle(simulation: Simulation, blasts: Sequence[Blast], omit: tuple[Family, ...] = ()) -> Json:
    """Some blasts with their rings. Those that share a weapon share its description."""
    scenario, world = simulation.scenario, simulation.world
    weapons = {weapon: place for place, weapon in enumerate({b.weapon: 0 for b in blasts})}
    rings = iter(()) if scenario.merge else simulation.rings_of(blasts)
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
                "weapon": weapons[blast.weapon],
                "rings": [
                    _ring(ring, world)
                    for _, ring in zip(simulation.shown(blast), rings, strict=False)
                ],
            }
            for blast, at in zip(blasts, world.plane_of([b.strike.at for b in blasts]), strict=True)
        ],
    }


def footprints(simulation: Simulation) -> list[Json]:
    rings = simulation.rings if simulation.scenario.merge else []
    return [_ring(ring, simulation.world) for ring in rings]


def backdrop(scenario: Scenario) -> list[Json]:
    return [shape.model_dump() for shape in scenario.backdrop]


def _stage(scenario: Scenario, world: World, picture_url: str | None) -> Json:
    stage: Json = {"name": world.name, "picture": None}
    if picture_url:
        stage["picture"] = {"url": picture_url, "box": tuple(picture_box(scenario))}
    if isinstance(world, Globe):
        # A whole-world picture only lines up in the projection that it was drawn in.
        is_plain = picture_url or abs(scenario.strike.at[0]) > POLAR_LATITUDE
        return stage | {
            "projection": "equirectangular" if is_plain else "mercator",
            "radius": world.radius_m,
            "flattening": world.flattening,
            "earth": world == EARTH and not picture_url,
        }
    scale = scenario.scale
    grid = None if scale.grid == "none" else cell_pattern(scale.grid, scale.pixels_per_square)
    return stage | {"projection": "flat", "metresPerPixel": scale.metres_per_pixel, "grid": grid}


def _ring(ring: Ring, world: World) -> Json:
    paths = [path for polygon in polygons_of(ring.geojson) for path in polygon]
    edges = true_edges(ring.geojson, on_globe=isinstance(world, Globe))
    is_whole = len(edges) == len(paths) and all(a is b for a, b in zip(edges, paths, strict=True))
    return {
        "family": ring.zone.family,
        "label": ring.zone.label,
        "rival": ring.blasts[0].is_rival,
        "paths": [path.ravel() for path in paths],
        "edges": None if is_whole else [edge.ravel() for edge in edges],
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
