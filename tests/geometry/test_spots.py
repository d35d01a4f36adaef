import pytest
from hypothesis import given
from hypothesis import strategies as st

from blastmap import BlastmapError
from blastmap.geometry.spots import parse_spot
from blastmap.geometry.worlds import EARTH, Flat, parse_globe
from tests.outcomes import assert_plain

TOWER, LONDON = (48.858, 2.294), (51.50722, -0.1275)


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("-33.86, 151.21", (-33.86, 151.21)),
        ("−33.86, −70.65", (-33.86, -70.65)),
        ("\u200e-33.86,\u00a0\u200e-70.65", (-33.86, -70.65)),
        ("48,858 2,294", TOWER),
        ("48,858; 2,294", TOWER),
        ("48,858, 2,294", TOWER),
        ("(48.858, 2.294)", TOWER),
        ("48.858/2.294", TOWER),
        ("48.858\t2.294", TOWER),
        ("N48.858E2.294", TOWER),
        ("Latitude: 48.858 Longitude: 2.294", TOWER),
        ("lon=2.294, lat=48.858", TOWER),
        ('{"lat": 48.858, "lng": 2.294}', TOWER),
        ("51°30'26\"N 0°7'39\"W", LONDON),
        ("51°30’26”N 0°7’39”W", LONDON),
        ("51°30′26″N 0°7′39″W", LONDON),
        ("0°7'39\"W 51°30'26\"N", LONDON),
        ("51 30 26 n 0 7 39 w", LONDON),
        ("N 47° 12,5000', E 8° 30,2500'", (47.20833, 8.50417)),
        ("-0°30', 5°15'", (-0.5, 5.25)),
        ("10, 236.03", (10, -123.97)),
        ("48°51′30″N 2°17′40″E / 48.858222°N 2.294500°E", (48.858222, 2.2945)),
        ("Coordinates: 48°51′N 2°18′E\ufeff / \ufeff48.858°N 2.294°E / 48.858; 2.294", TOWER),
        ("48.858 / 2.294", TOWER),
        ("48-51-30N 002-17-40E", (48.85833, 2.29444)),
        ("N48-51.5 W002-17.667", (48.85833, -2.29445)),
        ("485130N 0021740E", (48.85833, 2.29444)),
        ("4851.500,N,00217.667,E", (48.85833, 2.29445)),
        ("48 51.5, 2 17.667", (48.85833, 2.29445)),
        ("-33 51 36, 151 12 36", (-33.86, 151.21)),
        ("51d30m26sN 0d7m39sW", LONDON),
        ("51 deg 30' 26\" N, 0 deg 7' 39\" W", LONDON),
        ("33.86 degrees south, 151.21 degrees east", (-33.86, 151.21)),
        ("４８．８５８，２．２９４", TOWER),
        ("@48.858,2.294,17z", TOWER),
        ("Lat/Long: 48.858, 2.294.", TOWER),
    ],
)
def test_coordinates_as_pasted(text, at):
    assert parse_spot(text, EARTH).at == pytest.approx(at, abs=1e-5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("151.21, -33.86", "Latitude comes first.*swapped"),
        ("95, 200", "not on the globe"),
        ("48,0012", "more than one way"),
        ("1,2,3", "more than one way"),
        ("51°70'N 0°W", "neither coordinates"),
        ("51N 2S", "neither coordinates"),
        ("-51N 2E", "neither coordinates"),
        ("lat 48 lat 2", "neither coordinates"),
        ("", "neither coordinates"),
        ("Zurrich", "Did you mean Zürich"),
        ("Paris, Peru", "known town"),
        ("48°N 2°E / 51°N 0°W", "different places"),
        ("10 20 30 40", "neither coordinates"),
        ("48 51.5, 2.294", "neither coordinates"),
    ],
)
def test_what_is_doubtful_is_refused(text, cause):
    with pytest.raises(BlastmapError, match=cause):
        parse_spot(text, EARTH)


@pytest.mark.parametrize(
    ("text", "town", "at"),
    [
        ("zurich", "Zürich, Switzerland", (47.37, 8.54)),
        ("Zürich", "Zürich, Switzerland", (47.37, 8.54)),
        ("Paris", "Paris, France", (48.86, 2.35)),
        ("Paris, Texas", "Paris, Texas", (33.66, -95.56)),
        ("paris texas", "Paris, Texas", (33.66, -95.56)),
        ("Portland", "Portland, Oregon", (45.52, -122.68)),
        ("Portland, ME", "Portland, Maine", (43.66, -70.26)),
        ("Long Beach", "Long Beach, California", (33.77, -118.19)),
    ],
)
def test_towns_are_found_and_named(text, town, at):
    assert parse_spot(text, EARTH) == (pytest.approx(at, abs=0.05), town)


@pytest.mark.parametrize(
    ("world", "hint"), [(parse_globe("mars"), "latitude"), (Flat(1), "pixels")]
)
def test_towns_are_only_on_earth(world, hint):
    with pytest.raises(BlastmapError, match=hint):
        parse_spot("Paris", world)


def test_a_point_from_a_repeated_world_wraps():
    assert [EARTH.from_layer((lon, 0))[1] for lon in (236.03, -483.97, 180)] == [
        -123.97,
        -123.97,
        180,
    ]


def test_pixels_are_not_taken_for_one_decimal_number():
    assert parse_spot("350,1200", Flat(1)).at == (350, 1200)


@given(st.floats(-90, 90), st.floats(-180, 180))
def test_a_place_that_is_shown_can_be_typed_back(lat, lon):
    assert parse_spot(EARTH.show((lat, lon)), EARTH).at == pytest.approx((lat, lon), abs=1e-7)


@given(
    st.sampled_from(["", "geo:", "https://google.com/?q=", "lat ", "31U ", "31UDQ", "8FW4"]),
    st.text() | st.text("0123456789.,;-+°'\" NSEW", max_size=16),
)
def test_any_text_gives_a_place_on_the_globe_or_our_error(start, text):
    try:
        lat, lon = parse_spot(start + text, EARTH).at
    except BlastmapError as error:
        assert_plain(error)
    else:
        assert abs(lat) <= 90
        assert abs(lon) <= 180
