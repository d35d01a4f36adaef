"""GeoJSON in: another tool's layer as a backdrop or tokens, or blastmap's own as a scenario."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from blastmap import limits
from blastmap.errors import BlastmapError, located, quoted
from blastmap.formats.geojson import GROUND_ZERO, TOKEN
from blastmap.formats.saved import from_document
from blastmap.geometry.worlds import Globe, World, wrap_longitude
from blastmap.model import Model
from blastmap.rules.kinds import known_kind
from blastmap.scenario import Scenario, Shape, Strike, Token
from blastmap.scenario.pieces import LONGEST_NAME

_FORMS = {"Point": "point", "LineString": "line", "Polygon": "area"}
_NAME_KEYS = ("name", "title", "label", "burg")
_DEEPEST_COLLECTION = 8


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
        name = next((str(lowered[key]) for key in _NAME_KEYS if _is_text(lowered.get(key))), "")
        with located(f"Feature {number}"):
            for form, paths in _parts(feature and feature.get("geometry")):
                shape = Shape.read({"form": form, "name": name[:LONGEST_NAME], "paths": paths})
                points += sum(map(len, shape.paths))
                limits.BACKDROP_POINTS.check(points)
                _check_degrees(shape, world)
                shapes.append(shape)
                if form == "point" and properties.get("role") != GROUND_ZERO:
                    tokens.append(_token(shape, lowered, f"Token {len(tokens) + 1}", world))
        empty += len(shapes) == count
    if not shapes:
        raise BlastmapError("This GeoJSON holds no points, lines or areas.")
    skipped = f"{empty:,} features were empty." if empty > 1 else "1 feature was empty."
    return Layer(tuple(shapes), tuple(tokens), [skipped] * bool(empty))


def read_own(document: dict[str, Any]) -> Scenario | None:
    """The scenario in GeoJSON that blastmap wrote, even if another tool has saved it since."""
    points = {GROUND_ZERO: list[dict[str, Any]](), TOKEN: list[dict[str, Any]]()}
    for feature in _features(document):
        if (role := _properties(feature).get("role")) in (GROUND_ZERO, TOKEN) and feature:
            points[str(role)].append(feature)
    if not points[GROUND_ZERO]:
        return None
    settings, stage = document.get("blastmap"), Scenario(strikes=(Strike(),))
    if isinstance(settings, dict):
        stage = from_document(settings | {"strikes": stage.strikes, "selected": 0})

    def pieces(role: str, model: type[Model]) -> Iterator[dict[str, Any]]:
        keys = {info.alias or name for name, info in model.model_fields.items()}
        for feature in points[role]:
            fields = {k: v for k, v in _properties(feature).items() if k in keys and v is not None}
            parts = [paths for form, paths in _parts(feature.get("geometry")) if form == "point"]
            if len(parts) != 1:
                raise BlastmapError(f"The {role} {quoted(fields.get('name'))} is not one Point.")
            point = Shape.read({"form": "point", "paths": parts[0]}).paths[0][0]
            yield fields | {"at": stage.ground.from_plane(point)}

    return stage.but(strikes=list(pieces(GROUND_ZERO, Strike)), tokens=list(pieces(TOKEN, Token)))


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


def _is_text(value: Any) -> bool:
    return isinstance(value, str | int | float) and bool(str(value).strip())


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
            yield form, [[point[:2] for point in path] for path in paths]
    except (KeyError, TypeError, AttributeError):
        raise BlastmapError(f"{quoted(geometry)} is not a GeoJSON geometry.") from None


def _check_degrees(shape: Shape, world: World) -> None:
    for path in shape.paths if isinstance(world, Globe) else ():
        for x, y in path:
            if abs(x) > 360 or abs(y) > 90.001:
                raise BlastmapError(
                    f"{x:,.10g} and {y:,.10g} are not degrees of longitude and latitude. Export "
                    "the layer as WGS 84 (EPSG:4326), or put it on a flat map."
                )


def _token(shape: Shape, properties: dict[str, Any], unnamed: str, world: World) -> Token:
    x, y = shape.paths[0][0]
    at = world.from_plane((wrap_longitude(x) if isinstance(world, Globe) else x, y))
    kind = properties.get("kind")
    traits = properties.get("traits") if properties.get("role") == TOKEN else None
    return Token.read({
        "name": shape.name or unnamed,
        "at": at,
        # Another tool's "kind" may be anything, such as "city".
        "kind": (isinstance(kind, str) and known_kind(kind)) or "person",
        "traits": traits or {},
    })  # fmt: skip
