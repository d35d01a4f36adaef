"""Places through files, the store, changes of world and the players' filter."""

import hashlib
import zlib

import orjson
import pytest

import blastmap
from blastmap import Result, Scenario
from blastmap.scenario.document import from_document, to_document
from blastmap.scenario.edits.places import MovePlace
from blastmap.scenario.edits.strikes import SetPlace
from blastmap.scenario.moving import visit_world
from blastmap.scenario.players import for_players
from blastmap.workspace.store.packing import pack, unpack

PLACES = [
    {"name": "Fort <b>", "form": "point", "path": [(0.01, 0.02)]},
    {"name": "Lair", "form": "point", "path": [(1, 1)], "more_paths": [[(2, 2)]], "secret": True},
    {"name": "Ferry", "form": "line", "path": [(10, 179), (12, -179)]},
    {"form": "line", "path": [(0, 0), (0, 0.1)], "more_paths": [[(0.1, 0), (0.1, 0.1)]]},
    {
        "name": "Atoll",
        "path": [(0, 0), (3, 0), (0, 3)],
        "more_paths": [[(1, 1), (1.2, 1), (1, 1.2)]],
    },
    {"name": "Cap", "path": [(80, 0), (80, 120), (80, -120)]},
    {"name": "Bow", "path": [(0, 0), (1, 1), (1, 0), (0, 1)]},
    {"name": "Spill", "path": [(0, 0), (0, 0.1), (0.1, 0)], "rads_per_hour": 5},
]
CAMPAIGN = Scenario.read({"strikes": [{"yield": "1 Mt"}], "places": PLACES})
MOAT = [[[0, 0], [4, 0], [4, 4], [0, 0]], [[2, 1], [3, 1], [3, 2], [2, 1]]]
BACKDROP = [{"form": "area", "name": "", "secret": True, "paths": MOAT}]


@pytest.mark.parametrize("suffix", [".json", ".geojson", ".kml"])
def test_a_file_opens_as_the_same_places(tmp_path, suffix):
    opened = blastmap.rings(Result(CAMPAIGN).save(tmp_path / f"map{suffix}"))
    assert (opened.scenario.places, opened.notes) == (CAMPAIGN.places, [])


def test_features_have_results_and_umap_styles():
    features = [f["properties"] for f in Result(CAMPAIGN).__geo_interface__["features"]]
    ring, fort = features[0], next(f for f in features if f.get("role") == "place")
    assert all(feature["_umap_options"]["color"] for feature in features)
    assert ring["_umap_options"]["fillOpacity"] == ring["fill-opacity"]
    assert fort["rings.blast"] == Result(CAMPAIGN).places()[0]["rings"]["blast"]


def test_a_stored_backdrop_becomes_places_on_each_world():
    left = {"scale": {}, "centre": [0, 0], "spots": {}, "backdrop": BACKDROP}
    parts = {"backdrop": orjson.dumps(BACKDROP), "known_worlds": orjson.dumps({"Flat map": left})}
    hashes = {key: hashlib.sha256(part).hexdigest() for key, part in parts.items()}
    body = zlib.compress(orjson.dumps([to_document(CAMPAIGN), hashes]))
    fetch = {hashes[key]: part for key, part in parts.items()}.__getitem__
    packed = unpack(body, fetch, unpack(body, fetch, None))
    *kept, moat = packed.scenario.places
    assert tuple(kept) == CAMPAIGN.places
    assert (moat.name, moat.secret) == ("", True)
    assert moat.paths == (((0, 0), (0, 4), (4, 4)), ((1, 2), (1, 3), (2, 3)))
    assert visit_world(packed.scenario, "flat").places[0].path == ((0, 0), (4, 0), (4, -4))
    assert pack(packed.scenario, packed).hashes.keys() == {"places 0", "known_worlds"}


def test_a_backdrop_that_goes_round_the_world_keeps_its_ground():
    band = {"form": "area", "paths": [[[-180, -90], [180, -90], [180, -70], [-180, -70]]]}
    strikes = [{"yield": "1 kt", "at": (-80, 33)}]
    document = to_document(CAMPAIGN) | {"places": [], "backdrop": [band], "strikes": strikes}
    assert "crater" in Result(from_document(document)).places()[0]["rings"]


def test_places_stay_on_their_world_and_hot_zones_go_along():
    away = visit_world(CAMPAIGN, "mars")
    assert [place.name for place in away.places] == ["Spill"]
    assert visit_world(away, "earth").places[:-1] == CAMPAIGN.places[:-1]


def test_another_change_leaves_the_places_and_the_players_places_alone():
    moved = SetPlace(strike=CAMPAIGN.strike.id, value="lair").apply(CAMPAIGN)
    assert moved.strike.at == (1, 1)
    assert moved.places is CAMPAIGN.places
    assert for_players(moved).places is for_players(CAMPAIGN).places
    assert b"Lair" not in orjson.dumps(to_document(for_players(moved)))


def test_a_corner_or_the_whole_is_moved():
    ferry = CAMPAIGN.places[2].id
    bent = MovePlace(place=ferry, start=(-179, 12), at=(-178, 12), corner=1).apply(CAMPAIGN)
    assert bent.places[2].path == ((10, 179), (12, -178))
    slid = MovePlace(place=ferry, start=(179, 10), at=(170, 10)).apply(CAMPAIGN)
    assert slid.places[2].path[1] == pytest.approx((12, 172))
