"""GeoJSON out: RFC 7946, styled with simplestyle, and able to open again as the same strikes."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import orjson

from blastmap.render.style import PAST_OPACITY, STROKE_WIDTH, TOKEN_COLOUR, description, look_of
from blastmap.scenario import Strike, Token
from blastmap.scenario.properties import GROUND_ZERO, TOKEN, properties_of, settings_of
from blastmap.simulate import Ring, Simulation

FEATURES_A_CHUNK = 100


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
        yield {"type": "Feature", "properties": ring_properties(ring), "geometry": ring.geojson}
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
    return {
        "type": "Feature",
        "properties": properties_of(piece, about["role"]) | about,
        "geometry": {"type": "Point", "coordinates": xy},
    }
