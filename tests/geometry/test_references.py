import pytest

from blastmap import BlastmapError
from blastmap.geometry.spots import parse_spot
from blastmap.geometry.worlds import EARTH, parse_globe

TOWER = (48.8583, 2.2944)


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("8FW4V75V+8Q", TOWER),
        ("8fw4v75v+8q", TOWER),
        ("V75V+8Q Paris", TOWER),
        ("V75V+8Q, Paris, France", TOWER),
        ("Paris V75V+8Q", TOWER),
        ("8FW40000+", (48.5, 2.5)),
        ("31U DQ 48252 11935", TOWER),
        ("31udq4825211935", TOWER),
        ("31U 448252 5411935", TOWER),
        ("UTM 31 U 448252mE, 5411935mN", TOWER),
        ("31N 448252 5411935", TOWER),
        ("zone 31 north 448252.0 5411935.0", TOWER),
        # The Washington Monument is in band S, and Sydney's Opera House in the south.
        ("18S 323479 4306481", (38.8895, -77.0353)),
        ("56H 334900 6252290", (-33.8568, 151.2153)),
        ("56S 334900 6252290", (-33.8568, 151.2153)),
        ("18 south 500000 10000000", (0, -75)),
    ],
)
def test_a_reference_gives_its_point(text, at):
    assert parse_spot(text, EARTH).at == pytest.approx(at, abs=2e-4)


def test_mgrs_reaches_the_poles():
    assert parse_spot("BAN 00000 00000", EARTH).at[0] == pytest.approx(-90, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("V75V+8Q", "needs its town"),
        ("V75V+8Q Nowhereton", "known town"),
        ("XXW4V75V+8Q", "not a plus code"),
        ("31U DQ 4825 119", "as many digits"),
        ("31U DQ 482521193", "as many digits"),
        ("31T DQ 48252 11935", "not an MGRS square"),
        ("61U DQ 48252 11935", "not an MGRS square"),
        ("31T 448252 1411935", "not in that UTM zone"),
        ("31U 5411935 448252", "easting and then"),
        ("61U 448252 5411935", "not in that UTM zone"),
    ],
)
def test_a_faulty_reference_is_refused(text, cause):
    with pytest.raises(BlastmapError, match=cause):
        parse_spot(text, EARTH)


def test_the_grids_are_earths():
    with pytest.raises(BlastmapError, match="not a place here"):
        parse_spot("31U 448252 5411935", parse_globe("mars"))
