"""KML in: its placemarks, as the GeoJSON that says the same."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from blastmap import limits
from blastmap.errors import BlastmapError, located, quoted
from blastmap.readers.jsontext import parse_json
from blastmap.readers.xmltext import parse_xml

Json = dict[str, Any]

_PASSED_OVER = {
    "NetworkLink": "Links to other files were not followed.",
    "GroundOverlay": "Pictures laid on the ground were left out.",
}
_ONLY_A_LINK = (
    "This KML only links to another file, and links are not followed. Export it again with its "
    "data in it."
)
_COMMA = re.compile(r"(?<!\s)\s*+,\s*+")


def parse_kml(text: str) -> tuple[Json, list[str]]:
    """A FeatureCollection, and notes on what it leaves out."""
    root, features = parse_xml(text), list[Json]()
    for number, placemark in enumerate(root.iter("Placemark"), start=1):
        properties = {"name": (placemark.findtext("name") or "").strip()} | _data(placemark)
        with located(f"Feature {number}"):
            features.append({"properties": properties, "geometry": _geometry(placemark)})
    found = [tag for tag in _PASSED_OVER if root.find(f".//{tag}") is not None]
    if "NetworkLink" in found and not features:
        raise BlastmapError(_ONLY_A_LINK)
    document: Json = {"type": "FeatureCollection", "features": features}
    if settings := root.findtext("Document/ExtendedData/Data[@name='blastmap']/value"):
        document["blastmap"] = parse_json(settings)
    return document, [_PASSED_OVER[tag] for tag in found]


def _data(placemark: Element) -> dict[str, str]:
    pairs = [(d, d.findtext("value")) for d in placemark.iterfind("ExtendedData/Data")]
    pairs += [(d, d.text) for d in placemark.iterfind("ExtendedData/SchemaData/SimpleData")]
    return {data.get("name", ""): value for data, value in pairs if value}


def _geometry(element: Element) -> Json | None:
    match element.tag:
        case "Placemark" | "MultiGeometry" | "MultiTrack":
            members = list(filter(None, map(_geometry, element)))
            return {"type": "GeometryCollection", "geometries": members}
        case "Point":
            return {"type": "Point", "coordinates": next(iter(_path(element)), [])}
        case "LineString" | "LinearRing":
            return {"type": "LineString", "coordinates": _path(element)}
        case "Track":
            path = [_position((at.text or "").split()) for at in element.iterfind("coord")]
            return {"type": "LineString", "coordinates": list(filter(None, path))}
        case "Polygon":
            sides = (element.findall(f"{side}BoundaryIs/LinearRing") for side in ("outer", "inner"))
            paths = [_path(ring) for rings in sides for ring in rings]
            return {"type": "Polygon", "coordinates": list(filter(None, paths))}
    return None


def _path(element: Element) -> list[list[float]]:
    # Google Earth allows spaces beside a comma, though the standard does not.
    text = _COMMA.sub(",", element.findtext("coordinates") or "")
    positions = text.split(maxsplit=limits.LAYER_POINTS.most)
    limits.LAYER_POINTS.check(len(positions))
    return [_position(position.rstrip(",").split(",")) for position in positions]


def _position(parts: list[str]) -> list[float]:
    try:
        if len(parts) in (0, 2, 3):
            return [float(part) for part in parts[:2]]
    except ValueError:
        pass
    raise BlastmapError(f"{quoted(','.join(parts))} is not a position. Write one such as 8.3,47.5.")
