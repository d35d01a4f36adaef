"""GeoJSON out: RFC 7946, styled for simplestyle and uMap, that opens again as the same map."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

import orjson

from blastmap.render.style import (
    LOOKS,
    PAST_OPACITY,
    STROKE_WIDTH,
    TOKEN_COLOUR,
    description,
    look_of,
)
from blastmap.scenario import Strike, Token
from blastmap.scenario.properties import GROUND_ZERO, TOKEN, properties_of, settings_of
from blastmap.simulate import Ring, Simulation
from blastmap.writers.places import FILL_OPACITY, PLACE_COLOUR, place_features

FEATURES_A_CHUNK = 100
INK = "#333333"
_IN_UMAP = {
    "stroke": "color",
    "marker-color": "color",
    "stroke-width": "weight",
    "stroke-opacity": "opacity",
    "fill": "fillColor",
    "fill-opacity": "fillOpacity",
}


def write_geojson(simulation: Simulation) -> Iterator[bytes]:
    settings = settings_of(simulation.scenario)
    yield b'{"type":"FeatureCollection","blastmap":%s,"features":[\n' % orjson.dumps(settings)
    features, separator = _features(simulation), b""
    while chunk := list(islice(features, FEATURES_A_CHUNK)):
        yield separator
        # With a line each, the rings of a large file can be skipped when it is opened.
        yield b",\n".join([orjson.dumps(f, option=orjson.OPT_SERIALIZE_NUMPY) for f in chunk])
        separator = b",\n"
    yield b"\n]}\n"


def ring_properties(ring: Ring) -> dict[str, Any]:
    zone, blast = ring.zone, ring.blasts[0]
    look = look_of(zone)
    properties = {
        "name": zone.label,
        "description": description(zone),
        "strike": blast.name,
        "rules": blast.strike.rules,
        "source": zone.source or blast.strike.rules,
        "burst": blast.weapon.burst,
        "yield_kt": blast.weapon.kt,
        "family": zone.family,
        "effect": zone.effect,
        "level": zone.level,
        "radius_m": round(zone.radius_m * 1e4) / 1e4,
        "stroke": look.colour,
        "stroke-width": STROKE_WIDTH,
        "fill": look.colour,
        "fill-opacity": 0.0 if blast.is_rival else look.fill_opacity,
    }
    if ring.is_past:
        properties |= {"fill-opacity": 0.0, "stroke-opacity": PAST_OPACITY}
    if len(ring.blasts) > 1:
        properties |= {"strike": f"{len(ring.blasts):,} strikes", "radius_m": None}
        for key, of_weapon in (("burst", "burst"), ("yield_kt", "kt")):
            if any(getattr(each.weapon, of_weapon) != properties[key] for each in ring.blasts):
                properties[key] = None
    return properties


def _features(simulation: Simulation) -> Iterator[dict[str, Any]]:
    for ring in simulation.iter_rings():
        yield _feature(ring_properties(ring), ring.geojson)
    for properties, geometry in place_features(simulation):
        yield _feature(properties | _place_style(properties, geometry["type"]), geometry)
    strikes = [b for b in simulation.blasts if not (b.is_rival or b.strike.is_stand_in)]
    tokens = simulation.scenario.tokens
    spots = iter(simulation.world.plane_of([b.strike.at for b in strikes] + [t.at for t in tokens]))
    for blast in strikes:
        about = {"role": GROUND_ZERO, "strike": blast.name, "description": blast.weapon.title}
        yield _point(blast.strike, next(spots), about)
    for token in tokens:
        colour = token.colour or TOKEN_COLOUR
        yield _point(token, next(spots), {"role": TOKEN, "marker-color": colour})


def _point(piece: Strike | Token, xy: list[float], about: dict[str, Any]) -> dict[str, Any]:
    properties = properties_of(piece, about["role"]) | about
    return _feature(properties, {"type": "Point", "coordinates": xy})


def _place_style(properties: dict[str, Any], kind: str) -> dict[str, Any]:
    colour = LOOKS["radiation"].colour if "rads_per_hour" in properties else PLACE_COLOUR
    if kind.endswith("Point"):
        return {"marker-color": colour}
    fill = {"fill": colour, "fill-opacity": FILL_OPACITY} if kind.endswith("Polygon") else {}
    return {"stroke": colour, "stroke-width": STROKE_WIDTH, **fill}


def _feature(properties: dict[str, Any], geometry: dict[str, Any]) -> dict[str, Any]:
    properties["_umap_options"] = _for_umap(tuple(map(properties.get, _IN_UMAP)))
    return {"type": "Feature", "properties": properties, "geometry": geometry}


@lru_cache
def _for_umap(style: tuple[Any, ...]) -> orjson.Fragment:
    """uMap ignores simplestyle. Its strokes are half clear unless it is told."""
    own = {key: v for key, v in zip(_IN_UMAP.values(), style, strict=True) if v is not None}
    return orjson.Fragment(orjson.dumps({"color": INK, "opacity": 1.0} | own))
