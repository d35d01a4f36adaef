import subprocess
import sys

import pytest

import blastmap
from blastmap import BlastmapError, Versus
from blastmap.rules import open_rulebooks
from tests.samples import STRIKES_CSV


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "week four.csv"
    path.write_text(STRIKES_CSV, "utf-8")
    return path


def radii(result):
    return {ring.zone.label: ring.zone.radius_m for ring in result.rings}


def test_importing_leaves_the_heavy_libraries_alone():
    code = "import blastmap.cli.commands, sys; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    loaded = set(run.stdout.split())
    assert "blastmap.api" in loaded
    assert not loaded & {"streamlit", "folium", "altair", "pandas", "PIL"}


def test_a_place_and_a_yield_may_be_text_or_numbers():
    typed = blastmap.rings(at="46.5, 7", yield_="0.1 Mt")
    numeric = blastmap.rings(at=(46.5, 7), yield_=100)
    assert radii(typed)["Blast 9D"] == 5200
    assert list(typed.shapes()) == list(numeric.shapes())


def test_a_table_names_its_scenario(table):
    scenario = blastmap.rings(table).scenario
    assert scenario.name == "week four"
    assert [strike.name for strike in scenario.strikes] == ["Château Gris", "Mast Nine"]


@pytest.mark.parametrize("extension", [None, "json", "geojson"])
def test_words_beside_a_file_apply_to_every_strike(table, extension):
    path = blastmap.rings(table).save(table.with_suffix(f".{extension}")) if extension else table
    result = blastmap.rings(path, rules="gurps", yield_="10 kt", burst="both", borrow=False)
    weapons = [blast.weapon for blast in result.blasts]
    assert [(w.book.name, w.kt, w.burst, w.options.borrow) for w in weapons] == [
        ("gurps", 10, "ground", False),
        ("gurps", 10, "air", False),
    ] * 2


def test_a_new_burst_ends_a_comparison_of_bursts_only(tmp_path):
    bursts = blastmap.rings(yield_=1, burst="both").save(tmp_path / "a.json")
    yields = blastmap.rings(yield_=1, versus=Versus(yield_=10)).save(tmp_path / "b.json")
    assert [b.weapon.kt for b in blastmap.rings(bursts, burst="air").blasts] == [1]
    assert [b.weapon.kt for b in blastmap.rings(yields, burst="air").blasts] == [1, 10]


def test_two_bursts_differ_ring_by_ring():
    rows = blastmap.rings(yield_=100, burst="both").differences()
    assert {row.label: (row.first_m, row.second_m) for row in rows}["Blast 9D"] == (5200, 9500)


def test_house_rules_replace_a_table_and_are_saved_with_the_scenario(tmp_path):
    rules = tmp_path / "house.toml"
    rules.write_text(
        open_rulebooks()["traveller"].table_text.replace("9D = 5.2", "9D = 5.5"), "utf-16"
    )
    path = blastmap.rings(yield_=100, table=rules).save(tmp_path / "saved.json")
    rules.unlink()
    assert radii(blastmap.rings(path))["Blast 9D"] == 5500


def test_tokens_come_from_a_file_and_distances_together(tmp_path):
    path = tmp_path / "party.csv"
    path.write_text("name,distance,mood\nAnn,2 mi,grim")
    result = blastmap.effects(yield_=100, tokens=path, distance=[0, "1 km"], endurance=9)
    assert {fate.token.name: fate.distance_m for fate in result.fates} == pytest.approx(
        {"Ann": 3218.688, "Token 1": 0, "Token 2": 1000}
    )
    assert all(token.traits == {"endurance": 9} for token in result.scenario.tokens)
    assert result.notes == ["Columns not used: “mood”."]


def test_a_seed_decides_the_rolls():
    first, again, other = (
        blastmap.effects(yield_=100, distance="3 km", seed=seed).records() for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_players_file_has_no_tokens(tmp_path):
    path = blastmap.effects(yield_=100, distance=0).save(tmp_path / "out.geojson", players=True)
    assert blastmap.rings(path).scenario.tokens == ()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: blastmap.rings(), "need a yield"),
        (lambda: blastmap.rings(yield_=1, at=(1, 2, 3)), "^at: "),
        (lambda: blastmap.rings(yield_=1, at=("north", 2)), "^at row 1: "),
        (lambda: blastmap.rings(yield_=float("nan")), "not a yield"),
        (lambda: blastmap.rings(yield_=1, colour="red"), "no “colour”"),
        (lambda: blastmap.rings(yield_=1, burst="both", versus=Versus(yield_=2)), "already"),
        (lambda: blastmap.rings(yield_=1).differences(), "Nothing is compared"),
        (lambda: blastmap.rings("strikes.csv", at="1, 2"), "not both"),
        (lambda: blastmap.effects(yield_=1), "Say who is there"),
        (lambda: blastmap.effects(yield_=1, distance=-1), "not a length"),
        (lambda: blastmap.effects(yield_=1, distance=1, armour=9), "Only a vehicle"),
        (lambda: blastmap.dose(rules="gurps", rads=1), "no procedure"),
        (lambda: blastmap.dose(endurance=9), "how large the dose is"),
    ],
)
def test_a_mistake_is_our_error(call, message):
    with pytest.raises(BlastmapError, match=message):
        call()


def test_under_the_miniatures_rules_inches_are_the_tables():
    result = blastmap.effects(rules="miniatures", yield_="1 kt", distance=['5"', "500 m"])
    assert [fate.distance_m for fate in result.fates] == pytest.approx([500, 500])
    assert result.fates[0].hits[0].effect.effect == "secondary"


def test_rings_of_one_kind_merge_whatever_their_size():
    strikes = [
        blastmap.Strike(rules="miniatures", yield_=size, at=(0, number / 1000))
        for number, size in enumerate(("0.1 kt", "1 kt"))
    ]
    merged = blastmap.Result(blastmap.Scenario(strikes=strikes, merge=True)).rings
    labels = {ring.zone.label for ring in merged}
    assert labels == {"Crater", "Primary", "Secondary", "Tertiary", "Induced"}
