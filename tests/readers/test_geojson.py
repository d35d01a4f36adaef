import json
import math

import pyogrio.raw
import pytest
from hypothesis import given

import blastmap
from blastmap import BlastmapError, Result, Scenario, limits
from blastmap.readers import rings
from blastmap.readers.opening import open_content
from blastmap.scenario import Scale
from blastmap.writers.geojson import write_geojson
from tests.outcomes import assert_plain, assert_usable
from tests.samples import HOSTILE, damaged, damaged_json, stage

SQUARE = [[0, 0], [4, 0], [4, 4], [0, 4], [0, 0]]


def feature(kind, coordinates, /, **properties):
    geometry = {"type": kind, "coordinates": coordinates}
    return {"type": "Feature", "geometry": geometry, "properties": properties}


def layer(*features):
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


WITH_NULLS = layer(
    None,
    feature("Point", [7.5, 46.25, 900], id=3, Name="Ferry"),
    {"type": "Feature", "geometry": None, "properties": {"name": "Nowhere"}},
    feature("LineString", [[7, 46], [7.5, 46.25]], name=None),
)
IN_METRES = layer(feature("Point", [830_000, -415_000]))
CAMPAIGN = Scenario.read({
    "name": HOSTILE,
    "strikes": [
        {"name": HOSTILE, "at": (46.5, 179.99), "yield": "0,1 Mt", "burst": "both"},
        {"at": (-3, 7), "rules": "gurps", "yield": "1 kt", "options": {"borrow": False}},
    ],
    "selected": 1,
    "tokens": [
        {"name": HOSTILE, "at": (46, 7), "kind": "jeep", "traits": {"dr": 4, "weight": "2 t"}},
        {"at": (46, 8), "traits": {"dr": "4", "behind": "", "facing": True, "lifetime_rads": 2.5}},
    ],
    "seed": 7,
})  # fmt: skip


def exported(scenario):
    return b"".join(write_geojson(Result(scenario)))


def test_empty_features_are_passed_over_and_counted():
    opened = open_content(WITH_NULLS, stage())
    shapes, tokens, notes = opened.places, opened.tokens, opened.notes
    assert [(shape.form, shape.name, shape.paths) for shape in shapes] == [
        ("point", "Ferry", (((46.25, 7.5),),)),
        ("line", "", (((46, 7), (46.25, 7.5)),)),
    ]
    assert [(token.name, token.at) for token in tokens] == [("Ferry", (46.25, 7.5))]
    assert notes == ["2 features were empty."]


def test_metres_are_refused_on_a_globe_and_are_pixels_on_a_flat_map():
    with pytest.raises(BlastmapError, match=r"^Feature 1: .*not degrees"):
        open_content(IN_METRES, stage())
    assert open_content(IN_METRES, stage("flat")).tokens[0].at == (830_000, 415_000)


def test_collections_and_multiple_parts_are_taken_apart():
    geometries = [
        {"type": "MultiPolygon", "coordinates": [[SQUARE, SQUARE], [SQUARE]]},
        {"type": "MultiPoint", "coordinates": [[1, 2], [236.03, 4]]},
    ]
    content = json.dumps({"type": "GeometryCollection", "geometries": geometries}).encode()
    opened = open_content(content, stage())
    shapes, tokens = opened.places, opened.tokens
    assert [(s.form, len(s.paths)) for s in shapes] == [("area", 3), ("point", 2)]
    assert [token.at for token in tokens] == [(2, 1), (4, -123.97)]


def test_another_tools_kinds_count_only_where_they_are_ours():
    content = layer(feature("Point", [1, 2], kind="city"), feature("Point", [1, 2], kind="Truck"))
    assert [token.kind for token in open_content(content, stage()).tokens] == ["person", "truck"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (layer(None, feature("Point", [1, None])), "^Feature 2: .*not a position"),
        (layer(feature("Point", ["nan", 2])), "not a position"),
        (layer(feature("Circle", [1, 2])), "not a whole point, line or area"),
        (b"// Week three\n" + layer(), "not valid JSON: .* line 1"),
        (b"```json\n" + layer() + b"\n```", "not valid JSON: .* line 1"),
        (layer(), "no points, lines or areas"),
        (b'{"type": "Topology"}', "neither a blastmap scenario nor GeoJSON"),
        (b'[{"lat": 1}]', "neither a blastmap scenario nor GeoJSON"),
    ],
)
def test_a_fault_names_its_cause(content, message):
    with pytest.raises(BlastmapError, match=message):
        open_content(content, stage())


@pytest.mark.parametrize(
    "changes",
    [{}, {"world": "mars"}, {"world": "flat", "scale": Scale(metres_per_pixel=9)}, {"merge": True}],
)
def test_our_own_geojson_opens_as_the_same_scenario(changes):
    scenario = CAMPAIGN.but(**changes)
    assert open_content(exported(scenario), stage()).scenario == scenario


@pytest.mark.parametrize("world", ["earth", "mars", "flat"])
def test_our_own_geojson_opens_after_gdal_has_saved_it(tmp_path, world):
    scenario = CAMPAIGN.but(world=world)
    ours, theirs = Result(scenario).save(tmp_path / "a.geojson"), tmp_path / "b.geojson"
    meta, _, geometry, fields = pyogrio.raw.read(ours)
    pyogrio.raw.write(
        theirs, geometry, fields, meta["fields"], geometry_type="Unknown", crs="WGS84"
    )
    opened = blastmap.rings(theirs, world=world).scenario
    assert (opened.strikes, opened.tokens) == (scenario.strikes, scenario.tokens)


def test_each_property_has_one_plain_type_so_that_qgis_can_save_it():
    types = {}
    for each in json.loads(exported(CAMPAIGN))["features"]:
        for key, value in each["properties"].items():
            types.setdefault(key, set()).add(type(value))
    # It is read back by nothing, and GDAL saves it as JSON.
    assert types.pop("_umap_options") == {dict}
    assert types["traits.dr"] == types["options.borrow"] == types["versus.burst"] == {str}
    assert all(found - {type(None)} <= {int, float} or found == {str} for found in types.values())


def test_our_own_tokens_keep_their_traits_without_their_strikes():
    features = json.loads(exported(CAMPAIGN))["features"]
    content = layer(*(each for each in features if each["properties"].get("role") == "token"))
    assert open_content(content, stage()).tokens == CAMPAIGN.tokens


def test_ids_outlast_a_rename_and_a_round_trip():
    strike = CAMPAIGN.strike.but(id="7", name="Renamed")
    token = CAMPAIGN.tokens[0].but(id="Scout #3", name="Spy", follows="7")
    scenario = CAMPAIGN.but(strikes=[strike], selected=0, tokens=[token])
    opened = open_content(exported(scenario), stage()).scenario
    assert (opened.strike.id, opened.tokens[0].id, opened.tokens[0].follows) == (
        "7",
        "Scout #3",
        "7",
    )


@pytest.mark.parametrize(
    "foreign", [3, 2.5, True, "same", " ", "x" * 999, ["a"], {"a": 1}], ids=type
)
@pytest.mark.parametrize("roles", [("ground zero", "token"), ("token",)])
def test_another_tools_ids_are_harmless(foreign, roles):
    features = [
        each | {"id": 1, "properties": each["properties"] | {"id": foreign}}
        for each in json.loads(exported(CAMPAIGN))["features"]
        if each["properties"].get("role") in roles
    ]
    opened = open_content(layer(*features), stage())
    tokens = CAMPAIGN.but(tokens=(opened.scenario or opened).tokens).tokens
    assert [token.name for token in tokens] == [HOSTILE, "Token 1"]
    assert len({token.id for token in tokens}) == 2


@given(damaged(WITH_NULLS) | damaged_json(WITH_NULLS))
def test_a_damaged_layer_opens_or_gives_our_error(content):
    try:
        assert_usable(open_content(content, stage()))
    except BlastmapError as error:
        assert_plain(error)


@given(damaged_json(exported(CAMPAIGN.but(hidden=("crater", "blast", "firestorm", "radiation")))))
def test_our_own_damaged_geojson_opens_or_gives_our_error(content):
    try:
        assert_usable(open_content(content, stage()))
    except BlastmapError as error:
        assert_plain(error)


def with_crs(crs, *features):
    return json.dumps(json.loads(layer(*features)) | {"crs": crs}).encode()


def named(name):
    return {"type": "name", "properties": {"name": name}}


# Web Mercator's own formula, for 7.125° E, 46.5° N.
MERCATOR = [6378137 * math.radians(7.125), 6378137 * math.asinh(math.tan(math.radians(46.5)))]


@pytest.mark.parametrize(
    ("crs", "xy", "at", "is_noted"),
    [
        (named("urn:ogc:def:crs:EPSG::3857"), MERCATOR, (46.5, 7.125), True),
        (named("http://www.opengis.net/def/crs/EPSG/0/3857"), MERCATOR, (46.5, 7.125), True),
        ({"type": "EPSG", "properties": {"code": 3857}}, MERCATOR, (46.5, 7.125), True),
        (named("EPSG:32632"), [500_000, 0], (0, 9), True),
        (named("EPSG:4326"), [7.125, 46.5], (46.5, 7.125), False),
        (named("urn:ogc:def:crs:OGC:1.3:CRS84"), [7.125, 46.5], (46.5, 7.125), False),
    ],
)
def test_a_crs_is_converted_to_degrees(crs, xy, at, is_noted):
    opened = open_content(with_crs(crs, feature("Point", xy)), stage())
    assert opened.tokens[0].at == pytest.approx(at, abs=1e-8)
    assert ["converted from" in note for note in opened.notes] == [True] * is_noted


@pytest.mark.parametrize(
    "crs", [named("EPSG:0"), named("+proj=merc"), {"type": "link", "properties": {"href": "a.prj"}}]
)
def test_a_crs_that_is_not_in_a_register_is_refused(crs):
    with pytest.raises(BlastmapError, match=r"coordinate system .* is not known"):
        open_content(with_crs(crs, feature("Point", [1, 2])), stage())


def test_positions_may_have_heights_and_times_or_not():
    content = layer(feature("LineString", [[1, 2, 300, 17e8], [3, 4]]))
    assert open_content(content, stage()).places[0].path == ((2, 1), (4, 3))


def test_features_added_to_our_own_geojson_are_its_places():
    document = json.loads(exported(CAMPAIGN))
    document["features"].append(feature("Polygon", [SQUARE], name="Camp", role=None, family=None))
    opened = open_content(json.dumps(document).encode(), stage())
    camp = {"form": "area", "name": "Camp", "path": [at[::-1] for at in SQUARE[:-1]]}
    assert opened.scenario == CAMPAIGN.but(places=[*CAMPAIGN.places, camp])
    assert opened.notes == ["Its places include 1 shape that another tool added."]


@pytest.mark.parametrize("extension", ["geojson", "kml"])
@pytest.mark.parametrize("merge", [False, True])
def test_our_own_rings_count_towards_no_limit(tmp_path, monkeypatch, extension, merge):
    strikes = [{"at": (0, lon), "yield": "1 Mt"} for lon in range(0, 160, 2)]
    scenario = CAMPAIGN.but(strikes=strikes, merge=merge)
    path = Result(scenario).save(tmp_path / f"war.{extension}")
    monkeypatch.setattr(rings, "_LARGE", 500_000)
    for name in ("FILE_MB", "UNPACKED_MB"):
        monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=1))
    assert path.stat().st_size > limits.MB
    assert blastmap.rings(path).scenario == scenario
