import csv
import html
import json

import pytest
from markdown_it import MarkdownIt

import blastmap
from blastmap import Result
from blastmap.writers.results import write_json
from tests.samples import HOSTILE


def party(name="Ann", distances=("9 km", "90 km")):
    """At 9 km, a 100 kt airburst has only its 9D blast left."""
    scenario = blastmap.effects(yield_=100, burst="air", borrow=False, distance=distances).scenario
    tokens = [token.but(name=name) for token in scenario.tokens]
    return Result(scenario.but(name=name, strikes=[scenario.strike.but(name=name)], tokens=tokens))


def rows(result, folder):
    with result.save(folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_csv_has_a_row_for_each_effect_and_for_a_token_that_is_spared(tmp_path):
    hit, spared = rows(party(), tmp_path)
    keys = ("token", "kind", "distance_m", "dice", "mean")
    assert [hit[key] for key in keys] == ["Ann", "person", "9000.0", "9D", "31.5"]
    assert (spared["distance_m"], spared["summary"]) == ("90000.0", "Nothing reaches it.")


def test_a_long_csv_loses_no_row(tmp_path):
    assert len(rows(party(distances=["9 km"] * 500), tmp_path)) == 500


@pytest.mark.parametrize(
    ("name", "cell"), [(HOSTILE, HOSTILE), *((n, f"'{n}") for n in ["=1+1", "+1", "-1", "@A1"])]
)
def test_a_name_is_text_in_a_spreadsheet(tmp_path, name, cell):
    assert {(row["token"], row["strike"]) for row in rows(party(name), tmp_path)} == {(cell, cell)}


@pytest.mark.parametrize("name", [HOSTILE, "![x](y) `a` &amp; \\ ~~b~~ #"])
def test_a_name_is_text_in_markdown(tmp_path, name):
    text = party(name).save(tmp_path / "out.md").read_text("utf-8")
    page = MarkdownIt().enable("strikethrough").render(text)
    shown = html.escape(name)
    assert f"<h1>{shown}</h1>" in page
    assert f"<strong>{shown}</strong>" in page
    assert f"<h2>{shown} (person)</h2>" in page
    assert f"<strong>Blast 9D</strong> (9 km from {shown})" in page


@pytest.mark.parametrize(("distances", "count"), [(["90 km"], 0), (["9 km"], 1), (["9 km"] * 2, 2)])
def test_json_is_a_list_of_any_length(distances, count):
    assert len(json.loads(b"".join(write_json(party(distances=distances))))) == count
