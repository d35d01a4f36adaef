import json

import numpy as np
import pytest
import shapely

import blastmap
from blastmap.geometry.discs import SIDES, Discs
from blastmap.writers.geojson import write_geojson
from blastmap.writers.outlines import BATCH, disc_texts


def read_back(outlines):
    return [json.loads(text)["coordinates"][0] for text in disc_texts(Discs(outlines))]


@pytest.mark.parametrize("decimals", range(13))
@pytest.mark.parametrize("largest", [0.01, 180, 1001, 1e12])
def test_every_number_is_read_back_exactly(decimals, largest):
    shape = BATCH + 3, 5, 2
    outlines = np.random.default_rng(decimals).uniform(-largest, largest, shape).round(decimals)
    assert read_back(outlines) == outlines.tolist()


def test_numbers_are_plain_decimals_with_no_spare_zeros():
    outline = [[0, -0.5], [-180, 90], [1e-8, -0.0001], [-999.99999999, 10.00005], [7.25, 0.12345]]
    assert list(disc_texts(Discs(np.array([outline])))) == [
        b'{"type":"Polygon","coordinates":[[[0.0,-0.5],[-180.0,90.0],[0.00000001,-0.0001],'
        b"[-999.99999999,10.00005],[7.25,0.12345]]]}"
    ]


@pytest.mark.parametrize("odd", [1000, -1000, 999.999999999, 0.123456789, 1e18])
def test_one_number_past_the_tables_spoils_no_outline(odd):
    outlines = np.full((3, SIDES + 1, 2), 12.5)
    outlines[1, 40, 1] = odd
    assert read_back(outlines) == outlines.tolist()


def test_no_discs():
    assert read_back(np.zeros((0, SIDES + 1, 2))) == []


@pytest.mark.parametrize("at", [(48.9, 2.3), (0, 0), (-17, 179.99), (89.99, 10), (-90, 0)])
def test_the_file_holds_each_ring_on_a_line(at):
    name = '100% "%b" %s \\u0000'
    strike = blastmap.Strike(name=name, at=at, yield_="350 kt")
    result = blastmap.Result(blastmap.Scenario(strikes=(strike,)))
    lines = b"".join(write_geojson(result)).splitlines()[1:-2]
    for line, ring in zip(lines, result.rings, strict=True):
        feature = json.loads(line.removesuffix(b","))
        assert feature["properties"]["strike"] == name
        assert feature["properties"]["name"] == ring.zone.label
        assert shapely.geometry.shape(feature["geometry"]).equals_exact(ring.geometry, 0)


def test_a_rulebook_may_speak_of_per_cents(monkeypatch):
    result = blastmap.rings(yield_="1 kt")
    weapon = result.blasts[0].weapon
    monkeypatch.setattr(weapon, "rings", [weapon.rings[0]._replace(summary="50% %b\0", note="")])
    first = json.loads(b"".join(write_geojson(result)))["features"][0]
    assert first["properties"]["description"] == "50% %b\0"


def test_strikes_with_one_weapon_keep_their_own_looks():
    states = {"Plan": {}, "Fired": {"went_off": 0}, "Damped": {"went_off": 0, "stopped": True}}
    strikes = [blastmap.Strike(name=n, yield_="1 kt", burst="air", **s) for n, s in states.items()]
    strikes.append(blastmap.Strike(name="Both", yield_="1 kt", burst="both"))
    result = blastmap.Result(blastmap.Scenario(strikes=tuple(strikes)))
    features = json.loads(b"".join(write_geojson(result)))["features"]
    looks = {
        (own["strike"], own["fill-opacity"] > 0, "stroke-opacity" in own)
        for own in (feature["properties"] for feature in features)
        if own.get("family") == "blast"
    }
    rival = result.blasts[-1].name
    assert looks == {
        ("Plan", True, False),
        ("Fired", False, True),
        ("Both", True, False),
        (rival, False, False),
    }
