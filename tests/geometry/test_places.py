import pytest
from hypothesis import given
from hypothesis import strategies as st

from blastmap import BlastmapError
from blastmap.geometry.places import parse_place
from blastmap.geometry.worlds import EARTH, Flat, parse_globe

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
        ("geo:40.1,-3.2;u=35", (40.1, -3.2)),
        ("geo:0,0?q=48.858,2.294(Tower)", TOWER),
        ("https://www.google.com/maps/@48.858,2.294,15z", TOWER),
        ("https://www.google.com/maps/place/X/@48.8,2.2,15z/data=!3d48.858!4d2.294", TOWER),
        ("maps.google.com/?q=48.858%2C2.294", TOWER),
        ("https://www.openstreetmap.org/#map=15/48.858/2.294", TOWER),
        ("https://www.openstreetmap.org/?mlat=48.858&mlon=2.294#map=5/40/1", TOWER),
    ],
)
def test_coordinates_as_pasted(text, at):
    assert parse_place(text, EARTH).at == pytest.approx(at, abs=1e-5)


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
        ("https://maps.app.goo.gl/abc", "short link"),
        ("geo:0,0?q=Paris", "holds no coordinates"),
    ],
)
def test_what_is_doubtful_is_refused(text, cause):
    with pytest.raises(BlastmapError, match=cause):
        parse_place(text, EARTH)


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
    assert parse_place(text, EARTH) == (pytest.approx(at, abs=0.05), town)


@pytest.mark.parametrize(
    ("world", "hint"), [(parse_globe("mars"), "latitude"), (Flat(1), "pixels")]
)
def test_towns_are_only_on_earth(world, hint):
    with pytest.raises(BlastmapError, match=hint):
        parse_place("Paris", world)


def test_a_point_from_a_repeated_world_wraps():
    assert [EARTH.from_layer((lon, 0))[1] for lon in (236.03, -483.97, 180)] == [
        -123.97,
        -123.97,
        180,
    ]


def test_pixels_are_not_taken_for_one_decimal_number():
    assert parse_place("350,1200", Flat(1)).at == (350, 1200)


@given(st.floats(-90, 90), st.floats(-180, 180))
def test_a_place_that_is_shown_can_be_typed_back(lat, lon):
    assert parse_place(EARTH.show((lat, lon)), EARTH).at == pytest.approx((lat, lon), abs=1e-7)


@given(
    st.sampled_from(["", "geo:", "https://a.b/!3d", "lat "]),
    st.text() | st.text("0123456789.,;-+°'\" NSEW", max_size=16),
)
def test_any_text_gives_a_place_on_the_globe_or_our_error(start, text):
    try:
        lat, lon = parse_place(start + text, EARTH).at
    except BlastmapError as error:
        assert str(error).isprintable()
    else:
        assert abs(lat) <= 90
        assert abs(lon) <= 180
