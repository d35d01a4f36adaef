import io
import json

import pytest
from PIL import Image

from blastmap import Result
from blastmap.workspace.uploads import ENCODINGS
from blastmap.writers.scenario import write_scenario
from tests.samples import stage, workbook

POINT_AND_ROAD = b"""<kml xmlns="http://www.opengis.net/kml/2.2"><Document>
<Placemark><name>Safehouse</name><Point><coordinates>2.3,48.85</coordinates></Point></Placemark>
<Placemark><name>Road</name><LineString><coordinates>2.3,48.85 2.4,48.9</coordinates></LineString>
</Placemark></Document></kml>"""


def remark(page):
    return page.tab.cues["remark"].value


def titles(page):
    return [offer.title for offer in page.tab.upload.preview(page.scenario).offers.values()]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_offered_encoding_exists(encoding):
    assert b"lat".decode(encoding) == "lat"


def test_a_scenario_that_is_not_unicode_waits_for_its_encoding(page):
    text = b"".join(write_scenario(stage(name="Склад"))).decode()
    assert page.drop("raid", text.encode("cp1251")).name != "Склад"
    page.do("set-encoding", upload=page.tab.upload.id, value="windows-1251")
    assert page.do("use-upload", upload=page.tab.upload.id, offer="open").name == "Склад"


def test_a_fault_still_offers_other_encodings(page):
    page.drop("towns", "name,lat,lon\nСклад,?,2".encode("cp1251"))
    preview = page.tab.upload.preview(page.scenario)
    assert preview.fault.startswith("towns: Row 2")
    assert preview.asks_encoding


def test_house_rules_are_known_by_their_content(page):
    table = Result(stage()).rulebooks["mekton"].table_text
    assert page.drop("mine.txt", table.encode()).house_rules == {"mekton": table}
    assert remark(page) == f"Loaded house rules for {stage().rulebooks['mekton'].title}."


def test_a_layer_of_lines_is_previewed(page):
    line = {"type": "LineString", "coordinates": [[1, 2], [3, 4]]}
    assert page.drop("road", json.dumps(line).encode()).places == ()
    assert list(page.tab.upload.preview(page.scenario).offers) == ["places"]


@pytest.mark.parametrize(("offer", "strikes"), [("strikes", 2), ("instead", 1)])
def test_a_workbook_brings_its_strikes_and_its_tokens(page, offer, strikes):
    content = workbook(
        Strikes=[["lat", "lon", "yield"], [1, 2, 10]], Party=[["name", "lat", "lon"], ["Ann", 1, 3]]
    )
    scenario = page.drop("raid", content, offer)
    assert (len(scenario.strikes), [token.name for token in scenario.tokens]) == (strikes, ["Ann"])


@pytest.mark.parametrize(
    ("content", "offer", "said"),
    [
        (b"name,lat,lon\nAnn,1,2\nBo,1,3", "tokens", "Added 2 tokens."),
        (b"lat,lon,yield\n1,2,10", "strikes", "Added 1 strike."),
        (b"lat,lon,yield\n1,2,10", "instead", "Replaced the strikes with 1 strike."),
        (POINT_AND_ROAD, "places", "Added 1 point and 1 line as places."),
    ],
)
def test_a_remark_says_what_was_added(page, content, offer, said):
    page.drop("file", content, offer)
    assert remark(page) == said


def test_a_picture_says_when_it_turns_the_world_flat(page):
    file = io.BytesIO()
    Image.new("RGB", (100, 80)).save(file, "PNG")
    page.do("type-place", strike=page.strike.id, value="Portland")
    page.drop("yard.png", file.getvalue())
    assert "Undo goes back to the globe" in remark(page)
    assert not page.tab.choices.namesakes
    page.drop("yard.png", file.getvalue())
    assert remark(page) == "Your picture is now the map."


def test_places_come_first_only_with_lines_or_areas(page):
    page.drop("hut", b'{"type": "Point", "coordinates": [1, 2]}')
    assert titles(page) == ["Add 1 point as a token that takes damage", "Add 1 point as a place"]
    page.drop("places", POINT_AND_ROAD)
    assert titles(page) == [
        "Add 1 point and 1 line as places",
        "Add only 1 point as a token that takes damage",
    ]


def test_an_offer_replaces_the_places(page):
    page.drop("places", POINT_AND_ROAD, "places")
    page.drop("places", POINT_AND_ROAD)
    assert titles(page)[1] == "Replace the places"
