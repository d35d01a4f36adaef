"""People inside vehicles and buildings."""

import pytest
from icepool import d6

import blastmap
from blastmap import BlastmapError, Scenario, Strike, Token
from blastmap.rules.traveller.shielding import armour_tenfolds
from tests.simulate.test_totals import is_like

MILE = 1609.344


def aboard(kind, distance_m, seed=None, box=None, own=None, **strike):
    scenario = Scenario(strikes=[Strike(**strike)], seed=seed)
    container = scenario.token_at(distance_m, name="Box", kind=kind, traits=box or {})
    passenger = Token(name="Ann", inside="Box", traits=own or {})
    return blastmap.Result(scenario.but(tokens=[container, passenger]))


def ann(*args, **words):
    return aboard(*args, **words).totals()[1]


@pytest.mark.parametrize(
    ("kind", "km", "dice"),
    [
        ("jeep", 13, 6),
        ("APC", 13, 0),
        ("jeep", 10, 9 + 6),
        ("APC", 10, 0),
        ("APC", 6, 15 + 12),
        ("frame house", 10, 6),
        ("frame house", 6, 15 + 12),
        ("bunker", 6, 0),
        ("bunker", 4, 18),
        ("frame house", 4, 18 + 12),
    ],
)
def test_under_traveller_pen_and_walls_decide(kind, km, dice):
    # A 1 Mt groundburst: 18D to 4.3 km, 15D to 6.4 and 9D to 11.5; fire 12D to 9 and 6D to 15.
    record = ann(kind, km * 1000, yield_="1 Mt", options={"borrow": False})
    assert record["damage"] == {"least": dice, "mean": 3.5 * dice, "most": 6 * dice}


@pytest.mark.parametrize(("armour", "cm"), [(4, 1), (20, 5.95), (40, 33.6), (64, 269)])
def test_armour_shields_as_the_striker_table_s_hard_steel(armour, cm):
    book = blastmap.rings(yield_="1 kt").rulebooks["traveller"]
    assert armour_tenfolds(armour, book.table.radiation) * 10 == pytest.approx(cm, rel=0.002)


def test_an_apc_s_armour_shields_its_crew_unless_its_shielding_is_given():
    assert [record["rads"] for record in aboard("APC", 700, yield_="1 kt").totals()] == [0, 0]
    layers = {"box": {"behind": "10 cm hard steel"}, "own": {"behind": "2 cm lead"}}
    assert ann("APC", 700, yield_="1 kt", **layers)["rads"] == 1000 / 10 / 10


def test_under_gurps_an_enclosed_passenger_takes_only_concussion_less_the_walls():
    strike = {"rules": "gurps", "yield_": "100 kt", "burst": "air"}
    record = ann("bunker", 2 * MILE, box={"dr": 2}, own={"dr": 1}, **strike)
    assert is_like(record, (d6 - 3).clip(0), 10)
    assert record["rads"] == 10


def test_a_passenger_is_in_the_open_just_when_the_house_comes_apart():
    strike = {"rules": "gurps", "yield_": "100 kt", "burst": "air"}
    shock = d6 + d6 + 2
    covered, exposed = (shock + (count @ d6) * 2 // 5 for count in (3, 6))
    # The house comes apart if five times twice 1d is over 20 + 4.
    assert is_like(ann("frame house", 2 * MILE, **strike), (d6 >= 3).if_else(exposed, covered), 10)
    seen = set()
    for seed in range(20):
        house, passenger = aboard("frame house", 2 * MILE, seed, **strike).fates
        is_lost = "destroyed" in house.totals[0].rolled.conditions
        flashes = [str(hit.effect.dice) for hit in passenger.hits if hit.effect.effect == "flash"]
        assert flashes == ["6d" if is_lost else "3d"]
        seen.add(is_lost)
    assert seen == {False, True}


def test_beside_a_charge_an_open_vehicle_is_moderate_cover_and_a_closed_one_stops_fragments():
    def levels(kind):
        result = aboard(kind, 15 * 0.9144, rules="gurps-conventional", yield_="1000 lb")
        return {hit.effect.effect: hit.effect.level for hit in result.fates[1].hits}

    assert levels("jeep") == {"concussion": 2, "fragments": 3}
    assert levels("APC") == {"concussion": 3}


@pytest.mark.parametrize(("kind", "is_safe"), [("tank", True), ("air/raft", False)])
def test_an_enclosed_passenger_is_sealed_and_a_vehicle_makes_no_save(kind, is_safe):
    mekton = {"rules": "mekton", "options": {"kills": 20, "blast_radius": "100 m"}}
    box, passenger = aboard(kind, 300, **mekton).totals()
    assert (passenger["rads"], box["odds"]["sick"]) == (0 if is_safe else 1000, 0)
    box, passenger = aboard(
        kind, 100, rules="miniatures", yield_="1 kt", options={"turn": 9}
    ).totals()
    assert (passenger["odds"]["unharmed"], box["odds"]["unharmed"]) == (is_safe, 1)


@pytest.mark.parametrize("extension", [".json", ".geojson"])
def test_a_crew_and_its_route_are_saved(tmp_path, extension):
    scenario = aboard("APC", 700, yield_="1 kt").scenario
    scenario = scenario.with_token(scenario.tokens[0].but(route={"path": [(1, 2)], "speed": 3}))
    box, ann = blastmap.rings(
        blastmap.Result(scenario).save(tmp_path / f"a{extension}")
    ).scenario.tokens
    assert (box.route, ann.inside) == (scenario.tokens[0].route, box.id)


def test_a_table_seats_its_own_passengers_even_beside_namesakes(tmp_path):
    table = tmp_path / "party.csv"
    table.write_text("name,kind,distance,inside\nAnn,,,Box\nBox,APC,3 km,\n")
    saved = aboard("jeep", 700, yield_="1 kt").save(tmp_path / "first.json")
    tokens = blastmap.effects(saved, tokens=table).scenario.tokens
    assert [token.inside for token in tokens] == [None, tokens[0].id, tokens[3].id, None]
    assert tokens[2].at == tokens[3].at


@pytest.mark.parametrize(
    ("kinds", "message"),
    [
        ([], "No token is called"),
        (["person"], "only a vehicle"),
        (["jeep", "tank"], "2 are called"),
    ],
)
def test_a_container_must_be_one_vehicle_or_building(kinds, message):
    boxes = [Token(name="Box", kind=kind, at=(0, 0)) for kind in kinds]
    with pytest.raises(BlastmapError, match=f"“Ann”, inside: .*{message}"):
        Scenario(strikes=[Strike()]).but(tokens=[*boxes, Token(name="Ann", inside="Box")])
