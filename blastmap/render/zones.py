"""A weapon's zones, as the legend and the read-out tell them."""

from functools import lru_cache
from typing import Any

import orjson

from blastmap.geometry.worlds import World
from blastmap.render.style import look_name
from blastmap.rules import Family, Weapon, Zone
from blastmap.rules.cover import BARRIERS, OBSTACLES
from blastmap.units import System, show_area, show_length


@lru_cache(maxsize=512)
def described(
    weapon: Weapon[Any], world: World, units: System, omit: tuple[Family, ...], *, has_walls: bool
) -> orjson.Fragment:
    def row(zone: Zone) -> dict[str, str]:
        return {
            "radius": show_length(zone.radius_m, units),
            "area": show_area(world.disc_area(zone.radius_m), units),
            "summary": zone.summary,
            "note": zone.note,
        }

    zones = (zone for zone in weapon.zones if zone.family not in omit)
    about = {
        "title": weapon.title,
        "book": weapon.book.full_title,
        "notes": list(weapon.book.notes(weapon)),
        "glossary": weapon.book.table.glossary,
        "zones": [_reading(zone) | {"row": zone.drawn and row(zone)} for zone in zones],
        "behind": {
            kind: {
                "words": BARRIERS[kind],
                "zones": [_reading(z) for z in weapon.zones_behind(kind) if z.family not in omit],
            }
            for kind in (OBSTACLES if has_walls else ())
        },
    }
    return orjson.Fragment(orjson.dumps(about))


def _reading(zone: Zone) -> dict[str, Any]:
    return {
        "family": zone.family,
        "look": look_name(zone),
        "hazard": f"{zone.family} {zone.hazard}",
        "label": zone.label,
        "metres": zone.radius_m,
        "gist": zone.gist,
    }
