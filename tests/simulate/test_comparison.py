import pytest

import blastmap
from blastmap import Versus
from blastmap.charts import difference_chart
from blastmap.render.scene import bundle


def compared(**words):
    result = blastmap.rings(**words)
    headings = tuple(blast.heading for blast in result.selected)
    return headings, {row.label: row for row in result.differences()}


def test_groundburst_against_airburst():
    headings, rows = compared(yield_="100 kt", burst="both")
    assert headings == ("Groundburst", "Airburst")
    assert rows["Crater"][2:] == (65.9, None)
    assert rows["Blast 9D"][2:] == (5200, 9500)
    changes = [rows[label].change for label in ("Crater", "Blast 18D", "Blast 9D", "1,000 rads")]
    assert changes == ["gone", "+25%", "+83%", "same"]


def test_two_yields():
    headings, rows = compared(yield_="10 Gt", versus=Versus(yield_="1 Gt"))
    assert headings == ("10 Gt groundburst", "1 Gt groundburst")
    assert rows["Blast 18D"].change == "-55%"
    assert rows["1,000 rads"].change == "new"


def test_two_rulebooks_are_paired_by_rank_in_each_family():
    headings, rows = compared(yield_="100 kt", burst="air", versus=Versus(rules="gurps"))
    assert headings == ("Traveller", "GURPS nukes")
    assert rows["Blast 15D / Concussion 0 (1d)"][2:] == (4700, pytest.approx(4000 * 0.9144))
    assert [row.family for row in rows.values()] == [
        family for family in ("blast", "firestorm", "radiation") for _ in range(3)
    ]


def test_levels_that_only_the_rival_has_keep_their_place():
    _, rows = compared(rules="gurps-conventional", yield_="1 lb", versus=Versus(yield_="1000 lb"))
    assert [(label.split(" (")[0], row.change == "new") for label, row in rows.items()][:3] == [
        ("Concussion +6", True),
        ("Concussion +3", False),
        ("Concussion 0", False),
    ]


def test_a_strike_against_itself_has_two_headings():
    (first, second), rows = compared(yield_="1 kt", versus=Versus(yield_="1 kt"))
    assert first != second
    assert {row.change for row in rows.values()} == {"same"}


@pytest.mark.parametrize(
    ("words", "versus", "headings", "subheading"),
    [
        ({"yield_": "1 kt"}, None, ["1 kt groundburst"], "Traveller"),
        ({"yield_": "1 kt"}, {"burst": "air"}, ["Groundburst", "Airburst"], "1 kt · Traveller"),
        ({"yield_": "1 kt"}, {"rules": "gurps"}, ["Traveller", "GURPS nukes"], "1 kt groundburst"),
        (
            {"yield_": "1 kt"},
            {"yield": "1.00001 kt"},
            ["1 kt groundburst", "1.00001 kt groundburst"],
            "Traveller",
        ),
        (
            {"rules": "gurps", "yield_": "1 kt", "burst": "space"},
            {"rules": "traveller"},
            ["GURPS nukes, 1 kt space burst", "Traveller, 1 kt groundburst"],
            "",
        ),
        (
            {"yield_": "1 kt"},
            {"rules": "gurps", "yield": "2 kt"},
            ["Traveller, 1 kt groundburst", "GURPS nukes, 2 kt groundburst"],
            "",
        ),
        (
            {"yield_": "1 kt", "burst": "air"},
            {"rules": "gurps-conventional"},
            ["Traveller, 1 kt airburst", "GURPS explosives, 1 kt charge"],
            "",
        ),
        (
            {"yield_": "1 kt"},
            {"rules": "mekton"},
            ["Traveller, 1 kt groundburst", "Mekton Z, 20 Kills"],
            "",
        ),
    ],
)
def test_a_heading_names_all_that_differs(words, versus, headings, subheading):
    result = blastmap.rings(versus=versus and Versus.read(versus), **words)
    blasts = bundle(result, result.blasts)["blasts"]
    assert [blast["heading"] for blast in blasts] == headings
    assert {blast["subheading"] for blast in blasts} == {subheading}


def test_exports_and_charts_have_the_same_heading():
    result = blastmap.effects(
        rules="gurps", yield_="1 kt", burst="space", versus=Versus(rules="traveller"), distance=100
    )
    heading = "Traveller, 1 kt groundburst"
    features = result.__geo_interface__["features"]
    assert f"Strike 1 ({heading})" in {each["properties"].get("strike") for each in features}
    assert f"Strike 1 ({heading})" in {record["strike"] for record in result.records()}
    chart = difference_chart(*(blast.weapon for blast in result.selected), "metric")
    assert chart.title.text[1] == f"Dashed: {heading}"


def test_a_hidden_family_is_left_out_of_the_comparison_and_the_charts():
    shown = blastmap.rings(yield_="1 Mt", burst="both")
    hidden = blastmap.Result(shown.scenario.but(hidden=["radiation"]))
    assert {row.family for row in hidden.differences()} == {"crater", "blast", "firestorm"}
    assert "Rads" in shown.chart().to_json() and "Rads" not in hidden.chart().to_json()
