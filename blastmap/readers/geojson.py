"""GeoJSON in: another tool's layer as a backdrop or tokens, or blastmap's own as a scenario."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from blastmap import limits
from blastmap.errors import BlastmapError, located, quoted
from blastmap.geometry.worlds import World
from blastmap.model import Model
from blastmap.rules.kinds import known_kind
from blastmap.scenario import FORMAT, VERSION, Scenario, Shape, Strike, Token
from blastmap.scenario.document import ID_KEYS, from_document
from blastmap.scenario.pieces import LONGEST_NAME, Id, one_line
from blastmap.scenario.properties import GROUND_ZERO, TOKEN, grouped

_FORMS = {"Point": "point", "LineString": "line", "Polygon": "area"}
_NAME_KEYS = ("name", "title", "label", "burg")
_DEEPEST_COLLECTION = 8
_ID = TypeAdapter[str](Id, config={"defer_build": True})


class Layer(NamedTuple):
    shapes: tuple[Shape, ...]
    tokens: tuple[Token, ...]
    """Its points."""
    notes: list[str]


def read_layer(document: dict[str, Any], world: World) -> Layer:
    shapes, tokens, empty, points = list[Shape](), list[Token](), 0, 0
    for number, feature in enumerate(_features(document), start=1):
        properties, count = _properties(feature), len(shapes)
        lowered = {key.lower(): value for key, value in properties.items()}
        name = next(filter(None, (_name(lowered.get(key)) for key in _NAME_KEYS)), "")
        with located(f"Feature {number}"):
            for form, paths in _parts(feature and feature.get("geometry")):
                shape = Shape.read({"form": form, "name": name, "paths": paths})
                points += sum(map(len, shape.paths))
                limits.BACKDROP_POINTS.check(points)
                for path in shape.paths:
                    world.check_layer(path)
                shapes.append(shape)
                if form == "point" and properties.get("role") != GROUND_ZERO:
                    tokens.append(_token(shape, lowered, f"Token {len(tokens) + 1}", world))
        empty += len(shapes) == count
    if not shapes:
        raise BlastmapError("This GeoJSON holds no points, lines or areas.")
    skipped = f"{empty:,} features were empty." if empty > 1 else "1 feature was empty."
    return Layer(tuple(shapes), tuple(tokens), [skipped] * bool(empty))


def read_own(document: dict[str, Any], stage: Scenario) -> Scenario | None:
    """The scenario in GeoJSON that blastmap wrote.

    Another tool may have saved it since, without its settings. It then goes on the stage's world.
    """
    points = {GROUND_ZERO: list[dict[str, Any]](), TOKEN: list[dict[str, Any]]()}
    for feature in _features(document):
        if (role := _properties(feature).get("role")) in (GROUND_ZERO, TOKEN) and feature:
            points[str(role)].append(feature)
    if not points[GROUND_ZERO]:
        return None
    settings = document.get("blastmap")
    if not isinstance(settings, dict):
        settings = {
            "format": FORMAT,
            "version": VERSION,
            "world": stage.world,
            "scale": stage.scale,
        }
    ground = from_document(settings | {"strikes": [Strike()], "selected": 0}).surface

    def pieces(role: str, model: type[Model]) -> Iterator[dict[str, Any]]:
        keys = {info.alias or name for name, info in model.model_fields.items()}
        for feature in points[role]:
            fields = {k: v for k, v in _fields(_properties(feature)).items() if k in keys}
            parts = [paths for form, paths in _parts(feature.get("geometry")) if form == "point"]
            if len(parts) != 1:
                raise BlastmapError(f"The {role} {quoted(fields.get('name'))} is not one Point.")
            yield fields | {"at": ground.from_plane(parts[0][0][0])}

    strikes, tokens = list(pieces(GROUND_ZERO, Strike)), list(pieces(TOKEN, Token))
    # The selected strike may be among those that were deleted elsewhere.
    selected = settings["selected"] if settings.get("selected") in range(len(strikes)) else 0
    return from_document(settings | {"strikes": strikes, "tokens": tokens, "selected": selected})


def _features(document: dict[str, Any]) -> list[dict[str, Any] | None]:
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


def _properties(feature: dict[str, Any] | None) -> dict[str, Any]:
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


def _parts(geometry: Any, depth: int = 0) -> Iterator[tuple[str, list[Any]]]:
    """Each single point, line or area as a list of paths, without heights."""
    if not geometry:
        return
    try:
        kind = geometry["type"]
        if kind == "GeometryCollection" and depth < _DEEPEST_COLLECTION:
            for member in geometry["geometries"]:
                yield from _parts(member, depth + 1)
            return
        form, coordinates = _FORMS[kind.removeprefix("Multi")], geometry["coordinates"]
        for part in filter(None, coordinates if kind.startswith("Multi") else [coordinates]):
            paths = {"point": [[part]], "line": [part], "area": part}[form]
            yield form, [[_point(point) for point in path] for path in paths]
    except (KeyError, TypeError, AttributeError):
        raise BlastmapError(f"{quoted(geometry)} is not a GeoJSON geometry.") from None


def _point(position: Any) -> tuple[float, float]:
    try:
        x, y = map(float, position[:2] if isinstance(position, list) else ())
    except (TypeError, ValueError):
        x = y = math.nan
    if not (math.isfinite(x) and math.isfinite(y)):
        raise BlastmapError(f"{quoted(position)} is not a position. Write one such as [8.3, 47.5].")
    return x, y


def _token(shape: Shape, properties: dict[str, Any], unnamed: str, world: World) -> Token:
    kind = properties.get("kind")
    own = _fields(properties) if properties.get("role") == TOKEN else {}
    return Token.read({
        "id": own.get("id"),
        "name": shape.name or unnamed,
        "at": world.from_layer(shape.paths[0][0]),
        # Another tool's "kind" may be anything, such as "city".
        "kind": (isinstance(kind, str) and known_kind(kind)) or "person",
        "traits": own.get("traits") or {},
        "inside": own.get("inside"),
        "doses": own.get("doses"),
    })  # fmt: skip
