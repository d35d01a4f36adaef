"""A place as a GeoJSON feature, and the same place back."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import orjson
import shapely
from shapely.geometry.base import BaseGeometry

from blastmap.errors import BlastmapError
from blastmap.geometry.figures import Form
from blastmap.geometry.worlds import World
from blastmap.scenario.layers import Point, place_of
from blastmap.scenario.places import CORNERS, Place, Places
from blastmap.scenario.properties import flattened

PLACE = "place"
"""Its `role`."""
_OWN_KEYS = ("id", "rads_per_hour", "rules")
# A GIS may round what it saves.
_SAME = 1e-6


def feature_of(
    place: Place, shape: BaseGeometry, world: World
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its properties and geometry. Corners that the geometry does not tell are in `corners`."""
    fields = place.model_dump(exclude={"form", "path", "more_paths"}, exclude_none=True)
    properties = flattened(fields) | {"role": PLACE}
    if place.form == "point" and not place.more_paths:
        return properties, {"type": "Point", "coordinates": world.plane_of(place.path)[0]}
    shape = _as_written(shape)
    if place_of(world, place.form, _paths(shape), "").paths != place.paths:
        properties["corners"] = orjson.dumps(place.paths).decode()
    return properties, shapely.geometry.mapping(shape)


def place_from(
    fields: dict[str, Any], form: Form, paths: Sequence[Sequence[Point]], world: World
) -> Place:
    """Its `corners` count unless another tool has changed the geometry since."""
    own = {key: fields[key] for key in (*_OWN_KEYS, "secret") if key in fields}
    name = str(fields.get("name", ""))
    with suppress(BlastmapError, LookupError, TypeError, orjson.JSONDecodeError):
        corners = fields["corners"]
        first, *others = orjson.loads(corners) if isinstance(corners, str) else corners
        place = Place.read(
            own | {"name": name, "form": form, "path": first, "more_paths": others or None}
        )
        written = shapely.get_coordinates(_as_written(Places([place]).on(world).shapes[0]))
        found = np.concatenate(paths)
        if written.shape == found.shape and np.abs(written - found).max() < _SAME:
            return place
    return place_of(world, form, paths, name, **own)


def _as_written(shape: BaseGeometry) -> BaseGeometry:
    """An outline that crosses itself is several areas, and may have stray lines."""
    if shape.geom_type == "GeometryCollection":
        parts = shapely.get_parts(shapely.get_parts(shape))
        shape = shapely.union_all(parts[shapely.get_dimensions(parts) == CORNERS["area"] - 1])
    return shapely.orient_polygons(shape)


def _paths(shape: BaseGeometry) -> list[list[Point]]:
    parts = shapely.get_parts(shape)
    lines = shapely.get_rings(parts) if shape.area else parts
    return [[(x, y) for x, y in shapely.get_coordinates(line).tolist()] for line in lines]
