"""GURPS Character Sheet files."""

import pytest

from blastmap.errors import BlastmapError
from blastmap.readers.characters import is_character, read_character
from blastmap.scenario import Scenario, Strike
from blastmap.scenario.document import to_document
from tests.sheets import bonus, encoded, image, location, sheet

GURPS = {"rules": "gurps", "yield_": "1 kt"}
STAGE = Scenario(strikes=(Strike(**GURPS), Strike(name="B", at=(3, 4), **GURPS)), selected=1)


def read(document, stage=STAGE):
    assert is_character(document)
    opened = read_character(document, stage)
    (token,) = opened.tokens
    for rules in ("gurps", "gurps-conventional"):
        stage.rulebooks[rules].target(token.kind, token.traits)
    return token, " ".join(opened.notes)


def dr_bonus(amount, **more):
    return {"type": "dr_bonus", "amount": amount, **more}


def test_a_sheet_is_a_token_at_the_selected_strike():
    token, notes = read(sheet(SM=1, portrait=encoded(image("blue"))))
    assert (token.name, token.at, token.is_secret, notes) == ("Brenna", (3, 4), True, "")
    assert token.traits == {"hp": 14, "ht": 13, "dr": 5, "size": 1, "weight": "180 lb"}
    assert token.picture.pixels().getpixel((48, 48)) == pytest.approx((0, 0, 255), abs=6)


def test_size_counts_the_traits_that_are_on():
    large = {"levels": 9, "features": [bonus("sm", 1, per_level=True)]}
    off = {"disabled": True, "children": [{"features": [bonus("sm", 5)]}]}
    form = {"modifiers": [{"features": [bonus("sm", -1)]}, off]}
    assert read(sheet(SM=2, traits=[{"children": [large]}, off, form]))[0].traits["size"] == 10


@pytest.mark.parametrize("dr", [6, {"all": 6}])
def test_version_2_has_hit_locations(dr):
    settings = {"hit_locations": {"locations": [location("torso", dr)]}}
    token, _ = read(sheet() | {"type": "character", "version": 2, "settings": settings})
    assert token.traits["dr"] == 6


def test_a_sheet_without_totals_is_added_up():
    skin = {"levels": "2", "features": [dr_bonus(1, per_level=True, location="full_body")]}
    strong = {"features": [bonus("st", 2), bonus("st", 5, limitation="lifting_only")]}
    coat = {"quantity": 1, "features": [dr_bonus(4, location="torso"), dr_bonus(9, location="arm")]}
    old = {
        "type": "character",
        "version": 1,
        "profile": {"name": "Ogre", "weight": "800 lb", "SM": 1, "body_type": "humanoid"},
        "ST": 19,
        "HT": 13,
        "HP_adj": 3,
        "advantages": [skin, strong],
        "equipment": [coat | {"equipped": True}, coat],
        "other_equipment": [coat | {"equipped": True}],
    }
    token, notes = read(old)
    assert token.traits == {"hp": 19 + 2 + 3, "ht": 13, "dr": 2 + 4, "size": 1, "weight": "800 lb"}
    assert "added up" in notes


def test_a_new_sheet_saved_without_calc():
    hide = {"levels": 3, "features": [dr_bonus(1, per_level=True, locations=["all"])]}
    bare = sheet(locations=[{"id": "torso", "dr_bonus": 1}], traits=[hide])
    bare["attributes"] = [{"attr_id": id, "adj": 2} for id in ("st", "ht", "hp")]
    assert read(bare)[0].traits.items() >= {"hp": 14, "ht": 12, "dr": 4}.items()


def test_dr_by_kind_of_damage_is_noted():
    token, notes = read(sheet(locations=[location("torso", {"all": 4, "crushing": -2})]))
    assert token.traits["dr"] == 4
    assert "2 against “crushing”" in notes


def test_a_body_with_no_torso_uses_what_is_easiest_to_hit():
    parts = [location("eye", {"all": 0}, hit_penalty=-9), location("hull", {"all": 20}, slots=9)]
    token, notes = read(sheet(locations=parts))
    assert token.traits["dr"] == 20
    assert "no torso" in notes
    assert "Hull" in notes


@pytest.mark.parametrize(
    ("text", "pounds"),
    [
        ("2,420 lb", 2420),
        ("500,000 lb", 500_000),
        ("0.125 lb", 0.125),
        ("80 kg", 176.37),
        ("12 st 4 lb", 172),
        ("3 tn", 6000),
        ("150#", 150),
        ("8 oz", 0.5),
        (150, 150),
    ],
)
def test_weights(text, pounds):
    token, _ = read(sheet(weight=text))
    weight = STAGE.rulebooks["gurps"].target("person", token.traits).traits.weight
    assert weight == pytest.approx(pounds, rel=1e-4)


@pytest.mark.parametrize(
    ("changes", "traits", "words"),
    [
        ({"weight": None}, {"weight": None}, "gives no weight"),
        ({"weight": "heavy"}, {"weight": None}, "“heavy” is not a weight"),
        ({"SM": -9}, {"size": -6}, "Size -9 is beyond"),
        ({"hp": 0}, {"hp": 1}, "Hit points 0 is beyond"),
        ({"ht": 40}, {"ht": 30}, "HT 40 is beyond"),
        ({"portrait": encoded(image()[:80])}, {"hp": 14}, "portrait was left out"),
    ],
)
def test_what_is_assumed_is_said(changes, traits, words):
    token, notes = read(sheet(**changes))
    assert {name: token.traits.get(name) for name in traits} == traits
    assert words in notes


def test_other_rules_keep_the_figures_and_say_so():
    stage = Scenario(strikes=(Strike().under(STAGE.rulebooks["mekton"]),))
    assert "kept for GURPS" in read(sheet(), stage)[1]


@pytest.mark.parametrize(
    ("document", "words"),
    [
        ({"version": 5, "id": "B0", "traits": []}, "GCS template, not a character"),
        ({"type": "template", "version": 2, "advantages": []}, "GCS template"),
        ({"type": "equipment_list", "version": 4, "rows": []}, "GCS library"),
        (sheet(SM="big"), "damaged: profile, SM"),
        (sheet(hp=1e300), "damaged: attributes row 3"),
        (sheet() | {"attributes": []}, "no attributes"),
    ],
)
def test_refusals(document, words):
    with pytest.raises(BlastmapError, match=words):
        read(document)


def test_other_json_is_not_a_character():
    layer = {"type": "FeatureCollection", "version": 1, "profile": "x", "features": []}
    assert not any(map(is_character, [to_document(STAGE), layer, {"format": 0.3}, {}]))
