import pytest

from blastmap import BlastmapError
from blastmap.geometry import gazetteer
from blastmap.geometry.spots import parse_spot, spots_like
from blastmap.geometry.worlds import EARTH


@pytest.mark.parametrize(
    ("text", "town"),
    [
        ("Paris, France", "Paris, France"),
        ("Paris, TX, USA", "Paris, Texas"),
        ("Paris, Texas, United States of America", "Paris, Texas"),
        ("Portland, Maine, U.S.A.", "Portland, Maine"),
        ("Cambridge, Mass.", "Cambridge, Massachusetts"),
        ("Richmond, CA", "Richmond, California"),
        ("London, CA", "London, Ontario"),
        ("Sydney NSW", "Sydney, New South Wales"),
        ("Perth, Scotland", "Perth, United Kingdom"),
        ("München, Deutschland", "Munich, Germany"),
        ("Munich, Bavaria", "Munich, Germany"),
        ("New York, NY", "New York City, New York"),
        ("Washington, D.C.", "Washington, District of Columbia"),
        ("NYC", "New York City, New York"),
        ("L.A.", "Los Angeles, California"),
        ("St Louis", "St. Louis, Missouri"),
        ("Москва", "Moscow, Russia"),
        ("Москва, Россия", "Moscow, Russia"),
        ("Київ", "Kyiv, Ukraine"),
        ("Выборг", "Vyborg, Russia"),
        ("東京", "Tokyo, Japan"),
        ("北京", "Beijing, China"),
        ("パリ", "Paris, France"),
        ("서울", "Seoul, South Korea"),
        ("ΑΘΗΝΑ", "Athens, Greece"),
        ("القاهرة", "Cairo, Egypt"),
        ("मुंबई", "Mumbai, India"),
        ("กรุงเทพมหานคร", "Bangkok, Thailand"),
        ("Nan, Thailand", "Nan, Thailand"),
    ],
)
def test_a_town_by_any_of_its_names(text, town):
    assert parse_spot(text, EARTH).town == town


def test_the_poles_are_places():
    assert parse_spot("South Pole", EARTH) == ((-90, 0), "South Pole")
    assert parse_spot("the north pole", EARTH) == ((90, 0), "North Pole")


@pytest.mark.parametrize(
    "text",
    ["nan", "NaN", "nan, nan", "null", "None", "N/A", "#N/A", "<NA>", "n.a.", "TBD", "#REF!"],
)
def test_a_missing_value_is_no_town(text):
    with pytest.raises(BlastmapError, match="missing value"):
        parse_spot(text, EARTH)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Peorai", "Peoria"),
        ("Peorai, IL", "Peoria, Illinois"),
        ("Lodnon", "London, United Kingdom"),
        ("Cincinatti", "Cincinnati"),
        ("Xhicago", "Chicago"),
        ("Paris, Peru", "Paris, France"),
    ],
)
def test_a_near_miss_suggests_the_likeliest_large_town(text, meant):
    with pytest.raises(BlastmapError, match=f"Did you mean {meant}"):
        parse_spot(text, EARTH)


def test_namesakes_follow_the_likeliest_until_an_area_is_given():
    def titles(text):
        return [place.town for place in spots_like(text, EARTH)]

    assert titles("Portland")[:2] == ["Portland, Oregon", "Portland, Maine"]
    assert titles("Portland, ME") == ["Portland, Maine"]


def test_every_title_can_be_typed_back():
    titles = [gazetteer.town(line).title for line in range(len(gazetteer.own_names()))]
    assert [parse_spot(title, EARTH).town for title in titles[::7]] == titles[::7]
