import pytest

import blastmap
from tests.rules.asking import effects, ending, facts, notes, radii, told, weapon


def inches(size, **options):
    return {name: m / 100 for name, m in radii(weapon("miniatures", size, **options)).items()}


def at(inch, **words):
    return effects("miniatures", "1 kt", inch * 100, **words)


@pytest.mark.parametrize(
    ("size", "crater", "induced", "primary", "secondary", "tertiary"),
    [
        ("0.1 kt", 1, 2, 1, 5, 10),
        ("0.5 kt", 1, 2, 2, 8, 16),
        ("1 kt", 2, 2, 3, 11, 21),
        # Between rows: 1.61, 6.89 and 13.78; then 1.5 exactly, 2.54, 9.64 and 18.76.
        ("0.3 kt", 1, 2, 2, 7, 14),
        ("0.75 kt", 2, 2, 3, 10, 19),
    ],
)
def test_every_cell(size, crater, induced, primary, secondary, tertiary):
    zones = {"crater": crater / 2, "primary": primary, "secondary": secondary, "tertiary": tertiary}
    assert inches(size, turn=15) == zones | {"induced": tertiary}
    assert inches(size, turn=16) == zones | {"induced": induced}
    assert inches(size, cleaned=True) == zones


def test_the_inch_sets_the_ground_and_labels_keep_inches():
    armed = weapon("miniatures", "1 kt", inch="50 m")
    assert {zone.label: zone.radius_m for zone in armed.rings}["Secondary 11″"] == 550
    assert "One inch is 50 m" in notes(armed)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"yield_": "2 kt"}, "0.1 kt to 1 kt.*traveller"),
        ({"yield_": "1 kt", "burst": "air"}, "no bursts"),
        ({"yield_": "1 kt", "as_printed": True}, "no “as-printed”"),
    ],
)
def test_what_the_rules_lack_is_refused(words, message):
    with pytest.raises(blastmap.BlastmapError, match=message):
        weapon("miniatures", **words)


def test_only_the_innermost_blast_zone_applies():
    assert at(3).keys() == {"primary"}
    assert at(3, kind="APC")["primary"].odds == {"removed from play": 1}
    assert at(3, kind="building")["primary"].odds == {"removed from play": 1}
    assert at(5, kind="building")["secondary"].odds == {"referee's call": 1}


@pytest.mark.parametrize(
    ("inch", "zone", "pool", "faces", "cover"),
    [
        (11, "secondary", "8D8", [1, 2, 3, 4, 5, 6, 7, 8], "cover does not count"),
        (21, "tertiary", "6D6", [1, 2, 3, 4, 5, 6], "Cover counts"),
    ],
)
def test_firepower_is_a_pool_and_not_a_sum(inch, zone, pool, faces, cover):
    attack = at(inch)[zone]
    assert (str(attack.dice), attack.mean, attack.damage) == (pool, None, None)
    assert cover in attack.summary
    assert f"show {', '.join(map(str, faces[::-1]))}." in told(ending(attack), *faces)


@pytest.mark.parametrize(
    ("token", "outcome"),
    [
        ({"turns": 2}, "wound roll due"),
        ({"turns": 1}, "unharmed"),
        ({"kind": "jeep"}, "unharmed"),
        ({"kind": "tank"}, "protected"),
        ({"sealed": True}, "protected"),
        ({"kind": "vacc suit"}, "protected"),
        ({"kind": "battle dress"}, "protected"),
    ],
)
def test_contamination(token, outcome):
    assert at(20, **token)["induced"].odds == {outcome: 1}


@pytest.mark.parametrize(
    ("die", "odds"),
    [
        ("d6", ["50%", "83.3%", "100%"]),
        ("d8", ["62.5%", "87.5%", "100%"]),
        ("d10", ["70%", "90%", "100%"]),
        ("d12", ["75%", "91.7%", "100%"]),
    ],
)
def test_damper_odds(die, odds):
    known = facts(weapon("miniatures", "1 kt", troop_quality=die))
    dampers = ["TL 13 damper (+0)", "TL 14 damper (+2)", "TL 15 damper (+3)"]
    assert [known[damper] for damper in dampers] == odds


def test_after_the_first_turn_a_token_is_a_late_arrival_unless_it_was_there():
    assert {name: e.odds for name, e in at(2, turn=20).items()} == {
        "induced": {"wound roll due": 1}
    }
    assert at(2, turn=20, witness=True).keys() == {"primary"}
