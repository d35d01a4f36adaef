"""House rules: edited copies of the table files."""

import re
from pathlib import Path

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import blastmap
from blastmap import BlastmapError, Scenario, Strike, Token
from blastmap.rules import open_rulebooks, read_house_table
from tests.rules.asking import effects, radii, table_text, weapon

RELEASED_TABLES = Path(__file__).parents[1] / "fixtures" / "released-1" / "tables"


@pytest.fixture
def edited(tmp_path):
    def edit(rules, old, new):
        assert old in table_text(rules)
        path = tmp_path / "house.toml"
        path.write_text(table_text(rules).replace(old, new, 1), encoding="utf-8")
        return path

    return edit


def test_an_edited_radius_moves_the_ring_and_the_effect(edited):
    table = edited("traveller", "18D = 0.4,", "18D = 0.55,")
    assert radii(weapon("traveller", "1 kt", table=table))["18D"] == 550
    assert "18D" in effects("traveller", "1 kt", "500 m", table=table)
    assert "18D" not in effects("traveller", "1 kt", "500 m")


def test_the_file_chooses_the_rulebook(edited):
    table = edited("mekton", "{ rads = 200 }", '{ rads = 200, slight = "AUTO" }')
    assert blastmap.dose(table=table, rads=200).odds["slight"] == 1


def test_a_borrowed_ring_follows_the_lender_s_house_rules(edited):
    table = edited("gurps", "rads = 1_000 }", "rads = 777 }")
    assert effects("traveller", "100 kt", "1500 yd", table=table)["radiation"].rads == 777


def test_an_edited_cell_is_no_longer_corrected(edited):
    table = edited("traveller", "9D = 52.5", "9D = 400")
    assert radii(weapon("traveller", "10 Gt", "air", table=table))["9D"] == 400_000


def test_presets_can_be_edited(edited):
    table = edited("traveller", "armour = 40", "armour = 201")
    blast = effects("traveller", "1 kt", "100 m", kind="APC", table=table)["18D"]
    assert blast.odds == {"armour holds": 1}


@pytest.mark.parametrize("rules", ["gurps", "traveller"])
def test_runaway_multipliers_still_fit_in_json(edited, rules):
    table = edited("gurps", "100, shrapnel = 10, rads = 1000", "9999, shrapnel = 10, rads = 9999")
    token = {"kind": "vehicle", "size": 30} if rules == "gurps" else {}
    result = blastmap.effects(
        rules=rules, yield_="1 Gt", distance=0, seed=1, table=table, burst="air", **token
    )
    records = orjson.loads(orjson.dumps(result.records()))
    assert 10**18 in [record.get("rads") or record["roll"]["damage"] for record in records]
    (total,) = orjson.loads(orjson.dumps(result.totals()))
    assert 10**18 in (total["rads"], total["total"])


@pytest.mark.parametrize(
    ("rules", "old", "new", "message"),
    [
        ("traveller", "18D = 0.9", "18D = -1", "ground row 2, km, 18D: "),
        ("traveller", "18D = 0.9, ", "", "ground row 2, km, 18D: This is missing"),
        ("traveller", '"10 kt"', '"0.5 kt"', "ground row 2: Rows must rise"),
        ("traveller", 'task = "Routine"', 'task = "Tricky"', "bands row 2, task: “Tricky”"),
        ("traveller", "[2D+14]", "[soon]", "sickness row 2, course: “soon” is not dice"),
        ("traveller", "vacc suit 12", "raincoat 12", "presets, vacc suit: suit: "),
        ("gurps", 'flash = "3d"', 'flash = "lots"', "damage row 4, flash: “lots” is not dice"),
        ("gurps", "flash = 10,", "flahs = 10,", "weapons row 2, flahs: There is no such key"),
        ("gurps-conventional", "level = 2,", "level = 7,", "damage row 6, level: "),
        ("miniatures", "primary = 2", 'primary = "two"', "weapons row 2, primary: "),
        ("miniatures", 'rulebook = "miniatures"', "", "rulebook: This is missing"),
        ("mekton", "slight = -1", 'slight = "BT"', "saves row 5, slight: “BT” is not a save"),
        ("mekton", "initial = [", "initial = ", "not valid TOML"),
    ],
)
def test_faults_are_reported_by_row_and_key(edited, rules, old, new, message):
    with pytest.raises(BlastmapError, match=re.escape(message)):
        blastmap.rings(table=edited(rules, old, new), yield_="1 kt")


STRIKES = {
    "traveller": [Strike(yield_="1 kt"), Strike(yield_="30 Gt", burst="air")],
    "gurps": [
        Strike(rules="gurps", yield_="20 kt"),
        Strike(rules="gurps", yield_="1 Gt", burst="space"),
        Strike(yield_="1 kt"),
    ],
    "gurps-conventional": [Strike(rules="gurps-conventional", yield_="500 lb")],
    "miniatures": [Strike(rules="miniatures", yield_="0.3 kt")],
    "mekton": [
        Strike(rules="mekton", options={"kills": 5, "blast_radius": "1 km", "crater_radius": "9 m"})
    ],
}
TOKENS = [
    Token(at=(0, degrees), kind=kind)
    for kind, degrees in [("soldier", 0), ("APC", 0.0002), ("building", 0), ("vacc suit", 0.01)]
]
VALUE = re.compile(r'"[^"\n]*"|(?<![\w.])-?\d[\d._]*\b|\[[^][\n]*\]|\{[^{}\n]*\}|true|false')
ODD_VALUES = [
    *("0", "1", "-1", "7", "50", "99", "-99", "0.5", "1e-6", "1e18", "1e300", "nan", "9" * 30),
    *("true", "[]", "{}", "[1, 2]", "1979-05-27", '""', '"x"', '"[x]"', '"1d1"', '"40d6*999999"'),
    *('"0 m"', '"1e-300 m"', '"1e18 km"', '"1e18 Tt"', '"AUTO"', '"automatic"', '"23+"'),
]


@st.composite
def damaged(draw, rules):
    lines = [line for line in table_text(rules).splitlines() if line and line[0] != "#"]
    for _ in range(draw(st.integers(1, 2))):
        index = draw(st.integers(0, len(lines) - 1))
        line, values = lines[index], list(VALUE.finditer(lines[index]))
        harm = draw(st.sampled_from(["value", "value", "value", "drop", "repeat", "cut"]))
        if harm == "value" and values:
            start, end = draw(st.sampled_from(values)).span()
            lines[index] = line[:start] + draw(st.sampled_from(ODD_VALUES)) + line[end:]
        elif harm == "cut":
            lines[index] = line[: draw(st.integers(0, len(line)))]
        else:
            lines[index] = f"{line}\n{line}" if harm == "repeat" else ""
    return "\n".join(lines)


def play(rules, text):
    """Everything that a view would ask of a table, or the message that refuses it."""
    try:
        scenario = Scenario.read(
            {"strikes": STRIKES[rules], "tokens": TOKENS, "seed": 1, "house_rules": {rules: text}}
        )
        result = blastmap.Result(scenario)
        words = [
            [
                *map(list, blast.weapon.book.facts(blast.weapon)),
                *blast.weapon.book.notes(blast.weapon),
            ]
            for blast in result.blasts
        ]
        return orjson.dumps([words, result.records(), result.__geo_interface__])
    except BlastmapError as error:
        return str(error)


@pytest.mark.parametrize("rules", STRIKES)
def test_an_unedited_copy_plays(rules):
    assert isinstance(play(rules, table_text(rules)), bytes)


@pytest.mark.parametrize("rules", STRIKES)
@settings(max_examples=60)
@given(data=st.data())
def test_any_damaged_table_plays_or_is_refused_with_a_message(rules, data):
    assert play(rules, data.draw(damaged(rules)))


@pytest.mark.parametrize(
    ("rules", "old", "new", "message"),
    [
        ("traveller", "9D = 5.2,", "9D = 2.5,", r"ground row 3, km, 9D: .*inside the stronger 15D"),
        ("miniatures", "secondary = 8", "secondary = 17", "weapons row 2, tertiary: "),
    ],
)
def test_rings_out_of_order_are_refused_but_a_scenario_saved_with_them_opens(
    edited, rules, old, new, message
):
    table = edited(rules, old, new)
    with pytest.raises(blastmap.BlastmapError, match=message):
        blastmap.rings(table=table, yield_="1 kt")
    saved = blastmap.rings(rules=rules, yield_="1 kt").scenario
    assert blastmap.Result(saved.but(house_rules={rules: table.read_text("utf-8")})).rings


def test_a_borrowed_ring_says_that_it_follows_house_rules(edited):
    table = edited("gurps", "rads = 1_000 }", "rads = 777 }")
    notes = {zone.note for zone in weapon("traveller", "100 kt", table=table).rings if zone.source}
    assert notes == {"Borrowed from GURPS nukes, house rules."}


@pytest.mark.parametrize(
    "table", sorted(RELEASED_TABLES.glob("*.toml")), ids=lambda path: path.stem
)
def test_a_table_from_before_the_later_kinds_gives_them_the_shipped_presets(table):
    ((name, text),) = read_house_table(table.read_text("utf-8")).items()
    old, new = open_rulebooks(((name, text),))[name], open_rulebooks()[name]
    for kind in ("tank", "air/raft", "starship", "bunker"):
        assert old.target(kind, {}).traits == new.target(kind, {}).traits
