"""Building on a battle map. The map gives y upward, so a point's y is minus its pixel row."""

import math

import orjson
import pytest

from blastmap.scenario.document import to_document
from tests.battles import ROOM, battle, wall
from tests.sheets import image


@pytest.fixture
def room(computer):
    page = computer.open()
    page.drop("room.json", orjson.dumps(to_document(battle([wall(*ROOM)], [(9, 0)]))))
    return page


def built(page):
    return {(each.kind, bool(each.open), each.path) for each in page.scenario.walls}


def test_a_door_drawn_on_a_wall_is_a_way_through(room):
    room.do("add-wall", side=[(4, -1), (4, 1)], kind="door")
    room.do("swing-door", side=[(4, -1), (4, 1)], open=True)
    assert built(room) == {
        ("wall", False, ((-4, -4), (4, -4), (4, -1))),
        ("door", True, ((4, 1), (4, -1))),
        ("wall", False, ((4, 1), (4, 4), (-4, 4), (-4, -4))),
    }


def test_one_length_is_erased_and_the_rest_stay(room):
    rest = {
        ("wall", False, ((-4, -4), (4, -4))),
        ("wall", False, ((4, 4), (-4, 4), (-4, -4))),
    }
    room.do("erase-wall", side=[(4, 4), (4, -4)])
    assert built(room) == rest
    assert room.attempt("erase-wall", side=[(4, 4), (4, -4)]) == ["That wall is no longer there."]


def test_a_room_stays_closed_when_a_side_is_moved(room):
    room.do("move-corners", moves=[[(4, 4), (6, 4)], [(4, -4), (6, -4)]])
    assert built(room) == {("wall", False, ((-4, -4), (6, -4), (6, 4), (-4, 4), (-4, -4)))}


def test_a_corner_takes_along_all_that_meet_there(room):
    room.do("add-wall", side=[(4, 4), (9, 9)], kind="low")
    room.do("move-corners", moves=[[(4, 4), (5, 3)]])
    assert built(room) == {
        ("wall", False, ((-4, -4), (5, -3), (4, 4), (-4, 4), (-4, -4))),
        ("low", False, ((5, -3), (9, -9))),
    }


def test_walls_wait_on_their_own_world_and_outlast_a_restart(room, computer):
    before = built(room)
    assert not room.do("set-world", value="mars").walls
    again = computer.restart().open(room.tab.address)
    again.do("set-world", value="flat")
    assert built(again) == before


def test_a_miss_goes_so_far_in_the_open(room):
    room.do("miss", strike=room.strike.id, value="3")
    assert math.hypot(*room.strike.at) == pytest.approx(3 * 0.9144)


def test_a_miss_stops_inside_a_closed_room_whichever_way_it_goes(room):
    for bearing in range(0, 360, 15):
        landed = room.do("scatter", metres=50, bearing=bearing).strike.at
        assert 3.89 < max(map(abs, landed)) < 4
        room.do("undo")
    room.do("miss", strike=room.strike.id, value="20 m")
    assert room.tab.cues["remark"].value.endswith("and hits a wall.")


def test_a_miss_clears_what_is_low(room):
    room.do("add-wall", side=[(1, 3), (1, -3)], kind="low")
    assert room.do("scatter", metres=2, bearing=90).strike.at == pytest.approx((2, 0))


def test_a_ruling_is_made_and_taken_back(room):
    about = {"token": room.scenario.tokens[0].id, "strike": room.strike.id}
    ruled = room.do("rule-cover", value="low", **about)
    assert ruled.tokens[0].cover_from == {room.strike.id: "low"}
    assert room.do("rule-cover", value=None, **about).tokens[0].cover_from is None


def test_the_next_battle_map_takes_the_party_and_leaves_the_spent_grenade(computer):
    page = computer.open()
    page.drop("Hall_40x40.png", image("white", (2000, 2000)))
    page.do("add-token", at=(1950, -1950))
    page.do("detonate")
    told = page.scenario.log
    next_map = page.drop("Hut_10x8.png", image("tan", (500, 400)))
    assert [(strike.yield_, strike.went_off) for strike in next_map.strikes] == [("grenade", None)]
    ((x, y),) = (token.at for token in next_map.tokens)
    assert 0 < x < 500 and 0 < y < 400
    assert [entry.text for entry in next_map.log.root] == [entry.text for entry in told.root]


def test_a_typo_just_before_detonate_stops_it_once(room):
    room.attempt("set-yield", field="yield", strike=room.strike.id, value="5 lbz")
    assert any("Nothing was rolled" in fault for fault in room.attempt("detonate"))
    assert room.strike.went_off is None
    assert room.do("detonate").strike.went_off == 0


def test_a_level_and_its_damage_do_not_run_together(room):
    assert "T0: Concussion 0 does " in room.do("detonate").log.root[1].text
