"""One `Geod.fwd` and one Shapely polygon a ring, with `antimeridian` only where it is needed.

As a program: python -m benchmarks.baselines.per_ring STRIKES.csv OUT.geojson
"""

import csv
import sys
import warnings
from pathlib import Path

import antimeridian
import numpy as np
import orjson
import shapely
from pyproj import Geod

from blastmap.geometry.discs import SIDES
from blastmap.render.style import LOOKS
from blastmap.rules import open_rulebooks

GEOD = Geod(ellps="WGS84")
AZIMUTHS = np.linspace(360, 0, SIDES, endpoint=False)


def ring(lat, lon, radius_m):
    lons, lats, _ = GEOD.fwd(
        np.full(SIDES, lon), np.full(SIDES, lat), AZIMUTHS, np.full(SIDES, radius_m)
    )
    polygon = shapely.polygons(np.column_stack([lons, lats]).round(6 if radius_m > 800 else 7))
    if lons.max() - lons.min() > 180:
        with warnings.catch_warnings(action="ignore"):
            return antimeridian.fix_polygon(polygon)
    return polygon


def geojson(shape):
    """An array for orjson is several times quicker than `mapping` or `to_geojson`."""
    if isinstance(shape, shapely.Polygon):
        return {"type": "Polygon", "coordinates": [shapely.get_coordinates(shape)]}
    return shapely.geometry.mapping(shape)


def features(table):
    book = open_rulebooks()["traveller"]
    for row in csv.DictReader(table):
        lat, lon, weapon = (
            float(row["lat"]),
            float(row["lon"]),
            book.arm(row["yield"], row["burst"], {}),
        )
        for zone in weapon.rings:
            look = LOOKS[zone.family]
            properties = {
                "name": zone.label,
                "description": f"{zone.summary} {zone.note}".strip(),
                "strike": row["name"],
                "rules": book.name,
                "source": zone.source or book.name,
                "burst": weapon.burst,
                "yield_kt": weapon.kt,
                "family": zone.family,
                "effect": zone.effect,
                "level": zone.level,
                "radius_m": zone.radius_m,
                "stroke": look.colour,
                "stroke-width": 2,
                "fill": look.colour,
                "fill-opacity": look.fill_opacity,
            }
            yield properties, geojson(ring(lat, lon, zone.radius_m))
        yield {"name": row["name"]}, {"type": "Point", "coordinates": [lon, lat]}


def main(source, target):
    with Path(source).open() as table, Path(target).open("wb") as out:
        separator = b'{"type":"FeatureCollection","features":['
        for properties, geometry in features(table):
            feature = {
                "type": "Feature",
                "properties": properties,
                "geometry": geometry,
            }
            out.write(separator + orjson.dumps(feature, option=orjson.OPT_SERIALIZE_NUMPY))
            separator = b","
        out.write(b"]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
