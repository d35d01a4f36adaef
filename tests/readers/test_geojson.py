import json

import pyogrio.raw
import pytest
from hypothesis import given

import blastmap
from blastmap import BlastmapError, Result, Scenario
from blastmap.readers.opening import open_content
from blastmap.scenario import Scale
from blastmap.writers.geojson import write_geojson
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
    shapes, tokens, notes = open_content(WITH_NULLS, stage())
    assert [(shape.form, shape.name, shape.paths) for shape in shapes] == [
        ("point", "Ferry", [[(7.5, 46.25)]]),
        ("line", "", [[(7, 46), (7.5, 46.25)]]),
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
    shapes, tokens, _ = open_content(content, stage())
    assert [(s.form, len(s.paths)) for s in shapes] == [
        ("area", 2),
        ("area", 1),
        *[("point", 1)] * 2,
    ]
    assert [token.at for token in tokens] == [(2, 1), (4, -123.97)]


def test_another_tools_kinds_count_only_where_they_are_ours():
    content = layer(feature("Point", [1, 2], kind="city"), feature("Point", [1, 2], kind="Truck"))
    assert [token.kind for token in open_content(content, stage()).tokens] == ["person", "truck"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (layer(None, feature("Point", [1, None])), "^Feature 2: .*not a position"),
        (layer(feature("Point", ["nan", 2])), "not a position"),
        (layer(feature("Circle", [1, 2])), "not a GeoJSON geometry"),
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
    assert open_content(exported(scenario), stage()) == scenario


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
    opened = open_content(exported(scenario), stage())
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
    tokens = CAMPAIGN.but(tokens=open_content(layer(*features), stage()).tokens).tokens
    assert [token.name for token in tokens] == [HOSTILE, "Token 1"]
    assert len({token.id for token in tokens}) == 2


@given(damaged(WITH_NULLS) | damaged_json(WITH_NULLS))
def test_a_damaged_layer_opens_or_gives_our_error(content):
    try:
        assert open_content(content, stage()).shapes
    except BlastmapError as error:
        assert str(error)


@given(damaged_json(exported(CAMPAIGN.but(hidden=("crater", "blast", "firestorm", "radiation")))))
def test_our_own_damaged_geojson_opens_or_gives_our_error(content):
    try:
        assert open_content(content, stage()).strikes
    except BlastmapError as error:
        assert str(error)
