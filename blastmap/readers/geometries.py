"""GeoJSON's geometry and WKT, read by Shapely, and coordinate systems, by pyproj."""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.discs import Floats
from blastmap.geometry.worlds import DEGREES, World

Point = tuple[float, float]
Part = tuple[str, list[list[Point]]]
Convert = Callable[[Floats], Floats]

# A register's name and a code. PROJ also takes definitions, which can name files and addresses.
_CRS = re.compile(r"(EPSG|ESRI|OGC|IGNF|IAU\w*|CRS)(?:[:/][\d.]*)?[:/](\w+)$", re.IGNORECASE)
_WKT_POINT = re.compile(r"(?:SRID=4326;)?((?:MULTI)?POINT ?)(Z?M?)(.*)", re.IGNORECASE | re.DOTALL)


def parts_of(geometry: Any, convert: Convert | None = None) -> list[Part]:
    """Each single point, line or area as a list of paths, without heights."""
    from shapely.errors import ShapelyError

    try:
        return list(_parts(geometry, convert))
    except BlastmapError:
        raise
    except (ShapelyError, LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise BlastmapError(f"{quoted(geometry)} is not a whole point, line or area.") from None


def _parts(geometry: Any, convert: Convert | None) -> Iterator[Part]:
    import shapely
    from shapely.geometry import shape

    if not geometry:
        return
    if geometry["type"] == "GeometryCollection":
        for member in geometry["geometries"]:
            yield from _parts(member, convert)
        return
    whole = shape({"type": geometry["type"], "coordinates": _level(geometry["coordinates"])})
    whole = shapely.transform(whole, convert) if convert else whole
    for part in getattr(whole, "geoms", [whole]):
        if not part.is_empty:
            form = ("point", "line", "area")[shapely.get_dimensions(part)]
            lines = shapely.get_rings(part) if form == "area" else [part]
            yield form, [[(x, y) for x, y in shapely.get_coordinates(p).tolist()] for p in lines]


def _level(coordinates: Any) -> Any:
    """Without heights and times, which Shapely refuses unless all positions are alike."""
    if all(isinstance(member, list) for member in coordinates):
        return [_level(member) for member in coordinates if member]
    try:
        x, y = map(float, coordinates[:2] if isinstance(coordinates, list) else ())
    except (TypeError, ValueError):
        x = y = math.nan
    if not (math.isfinite(x) and math.isfinite(y)):
        raise BlastmapError(
            f"{quoted(coordinates)} is not a position. Write one such as [8.3, 47.5]."
        )
    return x, y


def parse_point(wkt: str) -> Point:
    import shapely

    if match := _WKT_POINT.fullmatch(wkt):
        # QGIS writes "PointZ", as one word.
        with np.errstate(all="ignore"):
            point = shapely.from_wkt(" ".join(match.groups()), on_invalid="ignore")
        found = shapely.get_coordinates(point)
        if len(found) == 1 and np.isfinite(found).all():
            return float(found[0, 0]), float(found[0, 1])
    raise BlastmapError(f"{quoted(wkt)} is not a point. Write one such as POINT (8.27 47.51).")


def converter(crs: Any, world: World) -> tuple[Convert | None, list[str]]:
    """From GeoJSON's `crs` to a globe's degrees, and a note if that changes anything."""
    if not crs or world.axes != DEGREES:
        return None, []
    from pyproj import CRS, Transformer, network
    from pyproj.exceptions import ProjError

    name = _crs_name(crs)
    unknown = BlastmapError(
        f"The coordinate system {quoted(name)} is not known on this world. Export the layer as "
        "WGS 84 (EPSG:4326)."
    )
    if not (match := _CRS.search(name[-100:])):
        raise unknown
    if match[2].upper() in ("4326", "CRS84", "84"):
        return None, []
    network.set_network_enabled(False)  # type: ignore[attr-defined]
    try:
        source = CRS.from_authority(match[1].upper(), match[2])
        target = "OGC:CRS84" if world.has_towns else source.geodetic_crs
        transformer = Transformer.from_crs(source, target, always_xy=True)
    except ProjError:
        raise unknown from None

    def convert(points: Floats) -> Floats:
        degrees = np.column_stack(transformer.transform(*points.T.tolist()))
        if not np.isfinite(degrees).all():
            raise BlastmapError(f"This lies outside {source.name}. Check the layer's crs.")
        return degrees.round(9)

    return convert, [f"Coordinates were converted from {source.name}."]


def _crs_name(crs: Any) -> str:
    match crs:
        case {"properties": {"name": name}}:
            return str(name)
        case {"type": register, "properties": {"code": code}}:
            return f"{register}:{code}"
    return str(crs)
