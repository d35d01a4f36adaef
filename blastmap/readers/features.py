"""GeoJSON's features: another tool's as places or tokens, or blastmap's own as a scenario."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import TypeAdapter, ValidationError

from blastmap import limits
from blastmap.errors import BlastmapError, located, quoted
from blastmap.geometry.worlds import World
from blastmap.model import Model
from blastmap.readers.geometries import Point, converter, parts_of
from blastmap.readers.opened import Opened
from blastmap.readers.rings import is_ring
from blastmap.readers.values import read_secret
from blastmap.rules.kinds import known_kind
from blastmap.scenario import FORMAT, VERSION, Place, Scenario, Strike, Token
from blastmap.scenario.document import ID_KEYS, from_document
from blastmap.scenario.layers import place_of
from blastmap.scenario.place_features import PLACE, place_from
from blastmap.scenario.properties import GROUND_ZERO, RIVAL, TOKEN, grouped
from blastmap.scenario.text import LONGEST_NAME, Id, one_line
from blastmap.units import counted

Feature = dict[str, Any] | None

_NAME_KEYS = ("name", "title", "label", "burg")
_ID = TypeAdapter[str](Id, config={"defer_build": True})


def read_features(document: dict[str, Any], stage: Scenario) -> Opened:
    features = _features(document)
    if any(_properties(feature).get("role") == GROUND_ZERO for feature in features):
        return _read_own(document, features, stage)
    layer = _read_layer(enumerate(features, start=1), document.get("crs"), stage.surface)
    if not layer.places:
        raise BlastmapError("This file holds no points, lines or areas.")
    return layer


def _read_layer(features: Iterable[tuple[int, Feature]], crs: Any, world: World) -> Opened:
    convert, notes = converter(crs, world)
    places, tokens, empty, points = list[Place](), list[Token](), 0, 0
    for number, feature in features:
        lowered = {key.lower(): value for key, value in _properties(feature).items()}
        name = next(filter(None, (_name(lowered.get(key)) for key in _NAME_KEYS)), "")
        with located(f"Feature {number}"):
            parts = parts_of(feature and feature.get("geometry"), convert)
            is_own, secret = lowered.get("role") == PLACE, _secret(lowered)
            forms = defaultdict[Any, list[list[Point]]](list)
            for form, paths in parts:
                forms[form] += paths
                points += 0 if is_own else sum(map(len, paths))
                limits.LAYER_POINTS.check(points)
                for path in paths:
                    world.check_layer(path)
                if form == "point" and not is_own:
                    about = {"name": name or f"Token {len(tokens) + 1}", "secret": secret}
                    tokens.append(_token(about | {"at": world.from_layer(paths[0][0])}, lowered))
            places += (
                place_from(_fields(lowered) | {"name": name, "secret": secret}, form, paths, world)
                if is_own
                else place_of(world, form, paths, name, secret=secret)
                for form, paths in forms.items()
            )
        empty += not parts
    if empty:
        notes.append(f"{empty:,} features were empty." if empty > 1 else "1 feature was empty.")
    return Opened(tokens=tuple(tokens), places=tuple(places), notes=notes)


def _read_own(document: dict[str, Any], features: list[Feature], stage: Scenario) -> Opened:
    """Another tool may have saved it since, without its settings. It then goes on the stage."""
    settings, crs = document.get("blastmap"), document.get("crs")
    if not isinstance(settings, dict):
        settings = {
            "format": FORMAT,
            "version": VERSION,
            "world": stage.world,
            "scale": stage.scale,
        }
    ground = from_document(settings | {"strikes": [Strike()], "selected": 0}).surface
    convert, _ = converter(crs, ground)

    def pieces(role: str, model: type[Model]) -> Iterator[dict[str, Any]]:
        keys = {info.alias or name for name, info in model.model_fields.items()}
        for feature in features:
            if feature and _properties(feature).get("role") == role:
                fields = {k: v for k, v in _fields(_properties(feature)).items() if k in keys}
                match parts_of(feature.get("geometry"), convert):
                    case [("point", [[point]])]:
                        yield fields | {"at": ground.from_plane(point)}
                    case _:
                        name = quoted(fields.get("name"))
                        raise BlastmapError(f"The {role} {name} is not one Point.")

    strikes, tokens = list(pieces(GROUND_ZERO, Strike)), list(pieces(TOKEN, Token))
    # The selected strike may be among those that were deleted elsewhere.
    selected = settings["selected"] if settings.get("selected") in range(len(strikes)) else 0
    own = {"strikes": strikes, "tokens": tokens, "selected": selected}
    others = ((n, f) for n, f in enumerate(features, start=1) if not _is_own(_properties(f)))
    added = _read_layer(others, crs, ground)
    opened = Opened(
        from_document(settings | own | {"places": [*_in(settings), *added.places]}),
        notes=added.notes,
    )
    foreign = len(added.places) - sum(_properties(f).get("role") == PLACE for f in features)
    kept = f"Its places include {counted(foreign, 'shape')} that another tool added."
    return opened.noting(kept) if foreign > 0 else opened


def _in(settings: dict[str, Any]) -> list[Any]:
    """Hot zones were once kept among the settings."""
    places = settings.get("places")
    return places if isinstance(places, list) else []


def _is_own(properties: dict[str, Any]) -> bool:
    return properties.get("role") in (GROUND_ZERO, RIVAL, TOKEN) or is_ring(properties)


def _features(document: dict[str, Any]) -> list[Feature]:
    kind = document.get("type")
    if kind == "FeatureCollection":
        features = document.get("features")
        if isinstance(features, list) and all(isinstance(f, dict | None) for f in features):
            return features
        raise BlastmapError('In GeoJSON, "features" is a list of features.')
    if kind == "Feature":
        return [document]
    if "coordinates" in document or "geometries" in document:
        return [{"geometry": document}]
    raise BlastmapError("This JSON is neither a blastmap scenario nor GeoJSON.")


def _properties(feature: Feature) -> dict[str, Any]:
    properties = feature and feature.get("properties")
    return properties if isinstance(properties, dict) else {}


def _fields(properties: dict[str, Any]) -> dict[str, Any]:
    """A piece's keys. Many tools write an `id` of their own, such as a row's number."""
    return {k: v for k, v in grouped(properties).items() if k not in ID_KEYS or _is_an_id(v)}


def _is_an_id(value: Any) -> bool:
    try:
        return bool(_ID.validate_python(value))
    except ValidationError:
        return False


def _name(value: Any) -> str:
    return one_line(str(value))[:LONGEST_NAME] if isinstance(value, str | int | float) else ""


def _secret(properties: dict[str, Any]) -> bool | None:
    """Another tool's `secret` may be anything, such as the secret itself."""
    if properties.get("secret") in (None, ""):
        return None
    try:
        return read_secret(str(properties["secret"]))
    except BlastmapError:
        return True


def _token(about: dict[str, Any], properties: dict[str, Any]) -> Token:
    kind = properties.get("kind")
    own = _fields(properties) if properties.get("role") == TOKEN else {}
    return Token.read({
        "id": own.get("id"),
        **about,
        # Another tool's "kind" may be anything, such as "city".
        "kind": (isinstance(kind, str) and known_kind(kind)) or "person",
        "traits": own.get("traits") or {},
        "inside": own.get("inside"),
        "route": own.get("route"),
        "colour": own.get("colour"),
        "picture": own.get("picture"),
    })  # fmt: skip
