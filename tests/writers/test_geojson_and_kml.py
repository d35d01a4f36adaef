import html
import json
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pyogrio
import pyogrio.raw
import pytest
import shapely
from geographiclib.geodesic import Geodesic

import blastmap
from blastmap import BlastmapError, Result, Token
from tests.needs import need
from tests.samples import HOSTILE

KML = {"": "http://www.opengis.net/kml/2.2"}
# The printed radii of a 100 kt airburst, in metres.
AIRBURST = {
    "Blast 9D": 9500,
    "Firestorm 3D": 8400,
    "Firestorm 6D": 8000,
    "Blast 15D": 4700,
    "Firestorm 12D": 4400,
    "Blast 18D": 2500,
}


def airburst(at=(46.5, 7), **words):
    return blastmap.rings(at=at, yield_="100 kt", burst="air", borrow=False, **words)


def through_gdal(path):
    """Each feature's name and shape."""
    for layer, _ in pyogrio.list_layers(path):
        meta, _, geometry, fields = pyogrio.raw.read(path, layer=layer, datetime_as_string=True)
        names = fields[[field.lower() for field in meta["fields"]].index("name")]
        yield from zip(names, shapely.from_wkb(geometry), strict=True)


def through_javascript(path):
    """The same by togeojson, once check-geojson has passed it."""
    script = Path(__file__).with_name("read_back.js")
    has_packages = (script.parents[2] / "node_modules/@tmcw/togeojson").exists()
    need(shutil.which("node") and has_packages, "Install Node.js, and run make node_modules.")
    for feature in json.loads(subprocess.check_output(["node", script, path]))["features"]:
        shape = shapely.geometry.shape(feature["geometry"])
        if shape.geom_type == "GeometryCollection":
            shape = shapely.MultiPolygon(shape.geoms)
        yield feature["properties"]["name"], shape


@pytest.fixture(params=[through_gdal, through_javascript])
def read_back(request):
    return request.param


@pytest.mark.parametrize("extension", ["geojson", "kml"])
@pytest.mark.parametrize(
    "at",
    [(46.5, 7), (0, 0), (-17, 179.99), (89.99, 30), (-90, 0)],
    ids=["plain", "null island", "across 180", "over a pole", "on a pole"],
)
def test_others_read_back_the_right_shapes(read_back, tmp_path, extension, at):
    *rings, (_, centre) = read_back(airburst(at).save(tmp_path / f"out.{extension}"))
    assert (centre.y, centre.x) == at
    assert [name for name, _ in rings] == list(AIRBURST)
    for name, shape in rings:
        assert shape.is_valid
        for bearing in range(5, 360, 30):
            for share, is_inside in ((0.5, True), (0.998, True), (1.002, False)):
                spot = Geodesic.WGS84.Direct(*at, bearing, AIRBURST[name] * share)
                assert shapely.intersects_xy(shape, spot["lon2"], spot["lat2"]) == is_inside


@pytest.mark.parametrize("extension", ["geojson", "kml"])
def test_merged_rings_keep_their_holes(read_back, tmp_path, extension):
    scenario = airburst().scenario
    circle = [Geodesic.WGS84.Direct(0, 0, bearing, 15_000) for bearing in range(0, 360, 45)]
    strikes = [scenario.strike.but(at=(spot["lat2"], spot["lon2"])) for spot in circle]
    path = Result(scenario.but(strikes=strikes, merge=True)).save(tmp_path / f"out.{extension}")
    shapes = dict(read_back(path))
    assert len(shapes["Blast 9D"].interiors) == 1
    assert len(shapes["Blast 18D"].geoms) == 8


def test_a_ring_has_its_documented_properties():
    ring = airburst().__geo_interface__["features"][0]
    properties = ring["properties"]
    assert "9D" in properties.pop("description")
    assert properties.pop("_umap_options")["color"] == properties["stroke"]
    assert properties.pop("stroke") == properties.pop("fill")
    assert 0 < properties.pop("fill-opacity") < 1 <= properties.pop("stroke-width")
    assert properties == {
        "name": "Blast 9D",
        "strike": "Strike 1",
        "rules": "traveller",
        "source": "traveller",
        "burst": "air",
        "yield_kt": 100,
        "family": "blast",
        "effect": "9D",
        "level": None,
        "radius_m": 9500,
    }
    assert shapely.geometry.shape(ring["geometry"]).exterior.is_ccw


def test_a_flat_map_is_in_pixels_with_y_up():
    scenario = airburst((350, 120), world="flat").scenario.but(scale={"metres_per_pixel": 100})
    largest, *_, centre = Result(scenario).__geo_interface__["features"]
    assert centre["geometry"]["coordinates"] == [350, -120]
    assert shapely.geometry.shape(largest["geometry"]).bounds == (255, -215, 445, -25)


def test_a_flat_map_has_no_kml(tmp_path):
    with pytest.raises(BlastmapError, match="KML needs a globe"):
        airburst(world="flat").save(tmp_path / "out.kml")


@pytest.mark.parametrize(
    ("world", "hint", "name"),
    [
        ("earth", None, "Earth"),
        ("Mars", "target=mars", "Mars"),
        ("the moon", "target=moon", "The Moon"),
        ("A788899-C", None, "A788899-C, 11,200 km across"),
    ],
)
def test_kml_names_its_world(tmp_path, world, hint, name):
    root = ElementTree.parse(airburst(world=world).save(tmp_path / "out.kml")).getroot()
    assert root.get("hint") == hint
    assert name in root.findtext("Document/description", namespaces=KML)


def test_kml_has_a_folder_for_each_strike_in_the_colours_of_the_geojson(tmp_path):
    scenario = airburst().scenario
    result = Result(scenario.but(strikes=[scenario.strike.but(name=name) for name in "AB"]))
    root = ElementTree.parse(result.save(tmp_path / "out.kml"))
    assert [name.text for name in root.iterfind(".//Folder/name", KML)] == ["A", "B"]
    style = root.findtext(".//Placemark/styleUrl", namespaces=KML)[1:]
    abgr = bytes.fromhex(root.find(f".//Style[@id='{style}']/LineStyle/color", KML).text)
    assert (
        "#" + abgr[:0:-1].hex() == result.__geo_interface__["features"][0]["properties"]["stroke"]
    )


def test_a_hostile_name_stays_text(tmp_path):
    scenario = airburst().scenario
    strike, token = scenario.strike.but(name=HOSTILE), Token(name=HOSTILE, at=(1, 2))
    result = Result(scenario.but(name=HOSTILE, strikes=[strike], tokens=[token]))

    features = json.loads(result.save(tmp_path / "out.geojson").read_bytes())["features"]
    assert features[0]["properties"]["strike"] == features[-1]["properties"]["name"] == HOSTILE

    root = ElementTree.parse(result.save(tmp_path / "out.kml"))
    assert [name.text for name in root.iterfind(".//name", KML)].count(HOSTILE) == 3
    for description in root.iterfind(".//description", KML):
        assert description.text == html.escape(html.unescape(description.text), quote=False)
