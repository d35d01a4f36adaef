import json

import pytest

from blastmap import Result
from blastmap.workspace.uploads import ENCODINGS
from blastmap.writers.scenario import write_scenario
from tests.samples import stage, workbook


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


def test_a_layer_of_lines_is_previewed(page):
    line = {"type": "LineString", "coordinates": [[1, 2], [3, 4]]}
    assert page.drop("road", json.dumps(line).encode()).backdrop == ()
    assert list(page.tab.upload.preview(page.scenario).offers) == ["backdrop"]


@pytest.mark.parametrize(("offer", "strikes"), [("strikes", 2), ("instead", 1)])
def test_a_workbook_brings_its_strikes_and_its_tokens(page, offer, strikes):
    content = workbook(
        Strikes=[["lat", "lon", "yield"], [1, 2, 10]], Party=[["name", "lat", "lon"], ["Ann", 1, 3]]
    )
    scenario = page.drop("raid", content, offer)
    assert (len(scenario.strikes), [token.name for token in scenario.tokens]) == (strikes, ["Ann"])
