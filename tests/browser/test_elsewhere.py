"""Exports, as they are when they have left the page."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from xstatic.pkg.leaflet import BASE_DIR as LEAFLET

import blastmap
from tests.browser.driver import ROOT

# Obsidian Leaflet's defaults, and the use that it makes of a block's settings.
DEFAULTS = {"lat": 50, "long": 50, "minZoom": 1, "maxZoom": 10, "defaultZoom": 5}
AS_THE_PLUGIN = """([block, geojson, picture]) => {
  const { minZoom, maxZoom, bounds } = block;
  const map = L.map("map", { crs: block.image ? L.CRS.Simple : L.CRS.EPSG3857, minZoom, maxZoom });
  const rings = L.geoJSON(geojson, { pointToLayer: (_, at) => L.circleMarker(at) });
  map.setView([block.lat, block.long], block.defaultZoom);
  if (block.zoomFeatures) map.fitBounds(rings.getBounds(), { animate: false });
  if (block.image) L.imageOverlay(picture, bounds).addTo(map);
  rings.addTo(map);
}"""
PICTURE = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"


def documented_block(id):
    page = (ROOT / "docs/tools.md").read_text("utf-8")
    text = re.search(rf"```leaflet\n(id: {id}\n.*?)```", page, re.S)[1]
    block = {key: json.loads(value) for key, value in re.findall(r"(\w+): (-?\d+|true)", text)}
    corners = [json.loads(corner) for corner in re.findall(r"- (\[.*\])", text)]
    return DEFAULTS | block | {"image": "image:" in text, "bounds": corners}


def in_obsidian(visit, id, result):
    page = visit("file:").context.new_page()
    page.set_content('<body style="margin:0"><div id="map" style="width:700px;height:500px"></div>')
    page.add_style_tag(path=Path(LEAFLET, "leaflet.css"))
    page.add_script_tag(path=Path(LEAFLET, "leaflet.js"))
    page.evaluate(AS_THE_PLUGIN, [documented_block(id), result.__geo_interface__, PICTURE])
    return page


def edges(locator):
    box = locator.bounding_box()
    return box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]


def test_obsidians_block_shows_the_whole_picture_with_the_rings_in_place(visit):
    strike = blastmap.rings(at=(1000, 600), world="flat", yield_="100 kt", burst="air")
    result = blastmap.Result(strike.scenario.but(scale={"metres_per_pixel": 19}))
    page = in_obsidian(visit, "depot", result)
    # At an eighth of full size. The widest ring's 9.5 km is 500 of the picture's pixels.
    assert edges(page.locator("img")) == pytest.approx((100, 62.5, 600, 437.5), abs=1)
    widest = edges(page.locator("path.leaflet-interactive").first)
    assert widest == pytest.approx((162.5, 75, 287.5, 200), abs=3)


@pytest.mark.parametrize("yield_", ["1 kt", "100 Mt"])
def test_obsidians_block_opens_on_the_rings_on_earth(visit, yield_):
    page = in_obsidian(visit, "paris", blastmap.rings(at="48.858, 2.294", yield_=yield_))
    left, top, right, bottom = edges(page.locator("path.leaflet-interactive").first)
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((350, 250), abs=3)
    assert 245 < bottom - top < 505


def test_a_saved_map_has_leaflets_licence_and_links_its_credits(visit, tmp_path):
    path = blastmap.rings(at="Chicago", yield_="1 Mt").save(tmp_path / "map.html")
    text = " ".join(path.read_text("utf-8").split())
    for holder in re.findall(
        r"\(c\) ([\d-]+) ([\w ]+)", Path(LEAFLET, "leaflet.js").read_text()[:200]
    ):
        assert "Copyright (c) {}, {}".format(*holder) in text
    assert re.search("Redistribution and use.* 1\\. .* 2\\. .*POSSIBILITY OF SUCH DAMAGE", text)

    page = visit("file:").context.new_page()
    page.goto(path.as_uri())
    for name, address in {
        "Natural Earth": "https://www.naturalearthdata.com/",
        "GeoNames": "https://www.geonames.org/",
        "CC BY 4.0": "https://creativecommons.org/licenses/by/4.0/",
    }.items():
        expect(page.get_by_role("link", name=name)).to_have_attribute("href", address)


def test_the_page_says_when_no_font_has_a_names_letters(tab):
    tab.show("Campaign")
    # This is a gap in Linear B, which no font fills.
    tab.fill("Strike name", "Knossos \U0001000c")
    tab.show("Export")
    assert tab.download("Picture")[1].startswith(b"\x89PNG")
    expect(tab.page.get_by_text("No installed font has")).to_be_visible()
