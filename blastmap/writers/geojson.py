"""GeoJSON out: RFC 7946, styled for simplestyle and uMap, that opens again as the same map."""

from collections.abc import Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import chain, islice
from operator import attrgetter
from typing import Any, TypeVar

import orjson

from blastmap.geometry.discs import Discs
from blastmap.render.style import (
    LOOKS,
    PAST_OPACITY,
    STROKE_WIDTH,
    TOKEN_COLOUR,
    description,
    look_of,
)
from blastmap.rules import Zone
from blastmap.scenario import Strike, Token
from blastmap.scenario.properties import GROUND_ZERO, TOKEN, properties_of, settings_of
from blastmap.simulate import Blast, Simulation
from blastmap.simulate.rings import STRIKES_A_BATCH
from blastmap.writers.outlines import disc_texts, json_text
from blastmap.writers.places import FILL_OPACITY, PLACE_COLOUR, place_features

T = TypeVar("T")

FEATURES_A_CHUNK = 100
INK = "#333333"
# All of a zone that its feature shows, but for the radius.
_SAID = "family", "effect", "label", "summary", "level", "hazard", "source", "note"
_words_of = attrgetter(*_SAID)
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
    rings = _footprints(simulation) if simulation.scenario.merge else _discs(simulation)
    separator = b""
    for chunk in _batched(chain(rings, _places_and_pieces(simulation)), FEATURES_A_CHUNK):
        yield separator
        # With a line each, the rings of a large file can be skipped when it is opened.
        yield b",\n".join(chunk)
        separator = b",\n"
    yield b"\n]}\n"


def _batched(things: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(things)
    while batch := list(islice(rest, size)):
        yield batch


def _discs(simulation: Simulation) -> Iterator[bytes]:
    batches = list(_batched(simulation.blasts, STRIKES_A_BATCH))
    for batch, discs in zip(batches, _discs_ahead(simulation, batches), strict=True):
        geometries = disc_texts(discs)
        known = dict[Hashable, list[tuple[bytes, bytes]]]()
        for blast in batch:
            alike = blast.weapon, blast.is_rival, blast.strike.went_off, blast.strike.stopped
            if alike not in known:
                known[alike] = [(_form_of(blast, z), _radius(z)) for z in simulation.shown(blast)]
            name, burst, kt = map(orjson.dumps, (blast.name, blast.weapon.burst, blast.weapon.kt))
            for form, radius in known[alike]:
                yield form % (name, burst, kt, radius, next(geometries))


def _discs_ahead(simulation: Simulation, batches: list[list[Blast]]) -> Iterator[Discs]:
    """pyproj solves the next batch on another core while this one is being written."""
    with ThreadPoolExecutor(1) as solver:
        coming = solver.submit(simulation.discs, batches[0])
        for batch in batches[1:]:
            ready, coming = coming, solver.submit(simulation.discs, batch)
            yield ready.result()
        yield coming.result()


def _footprints(simulation: Simulation) -> Iterator[bytes]:
    for blasts, zone, geometry in simulation.iter_rings():
        is_alone = len(blasts) == 1
        name = blasts[0].name if is_alone else f"{len(blasts):,} strikes"
        burst = _if_alike({blast.weapon.burst for blast in blasts})
        kt = _if_alike({blast.weapon.kt for blast in blasts})
        about = map(orjson.dumps, (name, burst, kt))
        radius = _radius(zone) if is_alone else b"null"
        yield _form_of(blasts[0], zone) % (*about, radius, json_text(geometry))


def _if_alike(values: set[Any]) -> Any:
    return values.pop() if len(values) == 1 else None


def _radius(zone: Zone) -> bytes:
    return orjson.dumps(round(zone.radius_m * 1e4) / 1e4)


def _form_of(blast: Blast, zone: Zone) -> bytes:
    """A ring's line, with blanks for its strike, burst, yield, radius and geometry."""
    return _form(_words_of(zone), blast.strike.rules, blast.is_rival, blast.is_past(zone))


@lru_cache(maxsize=1024)
def _form(words: tuple[Any, ...], rules: str, is_rival: bool, is_past: bool) -> bytes:
    zone = Zone(radius_m=0, **dict(zip(_SAID, words, strict=True)))
    look = look_of(zone)
    # No JSON holds a zero byte.
    blank = orjson.Fragment(b"\0")
    properties = {
        "name": zone.label,
        "description": description(zone),
        "strike": blank,
        "rules": rules,
        "source": zone.source or rules,
        "burst": blank,
        "yield_kt": blank,
        "family": zone.family,
        "effect": zone.effect,
        "level": zone.level,
        "radius_m": blank,
        "stroke": look.colour,
        "stroke-width": STROKE_WIDTH,
        "fill": look.colour,
        "fill-opacity": 0.0 if is_rival or is_past else look.fill_opacity,
    }
    if is_past:
        properties["stroke-opacity"] = PAST_OPACITY
    return _feature(properties, blank).replace(b"%", b"%%").replace(b"\0", b"%b")


def _places_and_pieces(simulation: Simulation) -> Iterator[bytes]:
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


def _point(piece: Strike | Token, xy: list[float], about: dict[str, Any]) -> bytes:
    properties = properties_of(piece, about["role"]) | about
    return _feature(properties, {"type": "Point", "coordinates": xy})


def _place_style(properties: dict[str, Any], kind: str) -> dict[str, Any]:
    colour = LOOKS["radiation"].colour if "rads_per_hour" in properties else PLACE_COLOUR
    if kind.endswith("Point"):
        return {"marker-color": colour}
    fill = {"fill": colour, "fill-opacity": FILL_OPACITY} if kind.endswith("Polygon") else {}
    return {"stroke": colour, "stroke-width": STROKE_WIDTH, **fill}


def _feature(properties: dict[str, Any], geometry: object) -> bytes:
    properties["_umap_options"] = _for_umap(tuple(map(properties.get, _IN_UMAP)))
    return json_text({"type": "Feature", "properties": properties, "geometry": geometry})


@lru_cache
def _for_umap(style: tuple[Any, ...]) -> orjson.Fragment:
    """uMap ignores simplestyle. Its strokes are half clear unless it is told."""
    own = {key: v for key, v in zip(_IN_UMAP.values(), style, strict=True) if v is not None}
    return orjson.Fragment(orjson.dumps({"color": INK, "opacity": 1.0} | own))
