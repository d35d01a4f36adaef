"""KML for Google Earth: a folder for each strike, in the rings' own colours."""

from collections.abc import Iterator
from html import escape
from itertools import starmap
from typing import Any

import orjson

from blastmap.errors import BlastmapError
from blastmap.geometry.worlds import DEGREES, NAMED, World
from blastmap.render.style import LOOKS, STROKE_WIDTH, description, look_name
from blastmap.scenario import Token
from blastmap.scenario.properties import GROUND_ZERO, RIVAL, TOKEN, properties_of, settings_of
from blastmap.simulate import Ring, Simulation
from blastmap.writers.places import FILL_OPACITY, PLACE_COLOUR, place_features

# A balloon is HTML. By default it would show the name as markup, so it shows the text alone.
_BALLOON = "<BalloonStyle><text>$[description]</text></BalloonStyle>"
# The other globes that Google Earth has. It takes a file with no hint to be of Earth.
_TARGETS: dict[World, str] = {NAMED[name]: name for name in ("moon", "mars")}


def write_kml(simulation: Simulation) -> Iterator[bytes]:
    if simulation.world.axes != DEGREES:
        raise BlastmapError("KML needs a globe. From a flat map, export GeoJSON or a picture.")
    return (text.encode() for text in _document(simulation))


def _document(simulation: Simulation) -> Iterator[str]:
    scenario, world = simulation.scenario, simulation.world
    hint = f' hint="target={_TARGETS[world]}"' if world in _TARGETS else ""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<kml xmlns="http://www.opengis.net/kml/2.2"{hint}>\n'
    yield f"<Document>{_heading(scenario.name, f'World: {world.name}.')}\n"
    yield f'<Style id="point">{_BALLOON}</Style>\n'
    for family, look in LOOKS.items():
        for suffix, opacity in (("", look.fill_opacity), ("-rival", 0)):
            yield (
                f'<Style id="{family}{suffix}"><LineStyle><color>{_colour(look.colour, 1)}</color>'
                f"<width>{STROKE_WIDTH}</width></LineStyle><PolyStyle>"
                f"<color>{_colour(look.colour, opacity)}</color></PolyStyle>{_BALLOON}</Style>\n"
            )
    for colour in sorted({token.colour for token in scenario.tokens if token.colour}):
        tint = f"<IconStyle><color>{_colour(colour, 1)}</color></IconStyle>"
        yield f'<Style id="point-{colour[1:]}">{tint}{_BALLOON}</Style>\n'
    yield (
        f'<Style id="place"><LineStyle><color>{_colour(PLACE_COLOUR, 1)}</color>'
        f"<width>{STROKE_WIDTH}</width></LineStyle><PolyStyle>"
        f"<color>{_colour(PLACE_COLOUR, FILL_OPACITY)}</color></PolyStyle>{_BALLOON}</Style>\n"
    ) * bool(scenario.places)
    yield _data({"blastmap": orjson.dumps(settings_of(scenario)).decode()})
    rings = simulation.iter_rings()
    if scenario.merge:
        yield from _folder("Merged rings", "".join(map(_area, rings)))
    for blast in () if scenario.strike.is_stand_in else simulation.blasts:
        own = [] if scenario.merge else [_area(next(rings)) for _ in simulation.shown(blast)]
        data = {"role": RIVAL} if blast.is_rival else properties_of(blast.strike, GROUND_ZERO)
        centre = _point("Ground zero", blast.weapon.title, blast.strike.at, data)
        yield from _folder(blast.name, "".join(own) + centre)
    if scenario.tokens:
        yield from _folder("Tokens", "".join(map(_token, scenario.tokens)))
    if scenario.places:
        yield from _folder("Places", "".join(starmap(_place, place_features(simulation))))
    yield "</Document></kml>\n"


def _folder(name: str, content: str) -> Iterator[str]:
    yield f"<Folder><name>{escape(name)}</name>\n{content}</Folder>\n"


def _heading(name: str, text: str) -> str:
    # Once for the XML, and once for the HTML that a description holds.
    html = escape(escape(text, quote=False), quote=False)
    return f"<name>{escape(name)}</name><description>{html}</description>"


def _placemark(name: str, text: str, style: str, geometry: str) -> str:
    return f"<Placemark>{_heading(name, text)}<styleUrl>#{style}</styleUrl>{geometry}</Placemark>\n"


def _data(properties: dict[str, Any]) -> str:
    """What it takes to open the file again."""
    pairs = (
        f'<Data name="{escape(key)}"><value>{escape(str(value))}</value></Data>'
        for key, value in properties.items()
    )
    return f"<ExtendedData>{''.join(pairs)}</ExtendedData>"


def _token(token: Token) -> str:
    data = {key: value for key, value in properties_of(token, TOKEN).items() if key != "name"}
    style = f"point-{token.colour[1:]}" if token.colour else "point"
    return _point(token.name, token.kind, token.at, data, style)


def _point(
    name: str, text: str, at: tuple[float, float], data: dict[str, Any], style: str = "point"
) -> str:
    point = f"<Point><coordinates>{at[1]},{at[0]}</coordinates></Point>"
    return _placemark(name, text, style, _data(data) + point)


def _place(properties: dict[str, Any], geometry: dict[str, Any]) -> str:
    name, text = properties.pop("name"), properties.pop("description")
    return _placemark(name, text, "place", _data(properties) + _geometry(geometry))


def _geometry(geojson: dict[str, Any]) -> str:
    kind = geojson["type"].removeprefix("Multi")
    members = [geojson["coordinates"]] if kind == geojson["type"] else geojson["coordinates"]
    parts = [f"<{kind}>{_inside(kind, member)}</{kind}>" for member in members]
    return parts[0] if len(parts) == 1 else f"<MultiGeometry>{''.join(parts)}</MultiGeometry>"


def _inside(kind: str, member: Any) -> str:
    if kind == "Point":
        return _coordinates([member])
    if kind == "LineString":
        return f"<tessellate>1</tessellate>{_coordinates(member)}"
    outline, *holes = member
    inner = "".join(_boundary("inner", hole) for hole in holes)
    return f"<tessellate>1</tessellate>{_boundary('outer', outline)}{inner}"


def _area(ring: Ring) -> str:
    geometry = _data({"family": ring.zone.family}) + _geometry(ring.geojson)
    style = look_name(ring.zone) + "-rival" * (ring.blasts[0].is_rival or ring.is_past)
    return _placemark(
        ring.zone.label, f"{ring.zone.label}. {description(ring.zone)}", style, geometry
    )


def _boundary(side: str, points: Any) -> str:
    return f"<{side}BoundaryIs><LinearRing>{_coordinates(points)}</LinearRing></{side}BoundaryIs>"


def _coordinates(points: Any) -> str:
    pairs = orjson.dumps(points, option=orjson.OPT_SERIALIZE_NUMPY)[2:-2].replace(b"],[", b" ")
    return f"<coordinates>{pairs.decode()}</coordinates>"


def _colour(colour: str, opacity: float) -> str:
    """KML writes alpha, blue, green, red."""
    return f"{round(opacity * 255):02x}{colour[5:7]}{colour[3:5]}{colour[1:3]}"
