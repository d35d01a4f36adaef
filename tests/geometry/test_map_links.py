import pytest

from blastmap import BlastmapError
from blastmap.geometry.spots import parse_spot
from blastmap.geometry.worlds import EARTH, Flat

GOOGLE, OSM = "https://www.google.com/maps", "https://www.openstreetmap.org"
APPLE, BING, YANDEX = (
    "https://maps.apple.com",
    "https://www.bing.com/maps",
    "https://yandex.ru/maps",
)


# Each marks 48.858, 2.294. Any other point in it is a view's centre or the start of a route.
@pytest.mark.parametrize(
    "link",
    [
        f"{GOOGLE}/@48.858,2.294,15z",
        f"{GOOGLE}/place/X/@48.8,2.2,15z/data=!3d48.858!4d2.294",
        f"{GOOGLE}/place/X/@48.85,2.29,17z/data=!4m13!1m7!3m6!1s0x0:0x0!8m2!3d48.8566!4d2.3522"
        "!3m4!1s0x0:0x0!8m2!3d48.858!4d2.294",
        f"{GOOGLE}/place/X/@48.8,2.2,15z/data=!3d1!4d1{'!5s' * 900}!3d48.858!4d2.294",
        f"{GOOGLE}/place/48%C2%B051'28.8%22N+2%C2%B017'38.4%22E/@48.8,2.2,15z",
        f"{GOOGLE}/search/48.858,+2.294?entry=tts",
        f"{GOOGLE}/search/cafe/@48.858,2.294,15z",
        f"{GOOGLE}/search/?api=1&query=48.858%2C2.294",
        f"{GOOGLE}/dir/?api=1&origin=40,1&destination=48.858,2.294",
        f"{GOOGLE}/dir/40.1,1.5/48.858,2.294/@44,2,7z",
        f"{GOOGLE}/dir/40.1,1.5/X/@44,2,7z/data=!4m8!1m0!1m5!1m1!1s0x0:0x0!2m2!1d2.294!2d48.858",
        f"{GOOGLE}/@?api=1&map_action=pano&viewpoint=48.858,2.294",
        f"{GOOGLE}/embed?pb=!1m18!1m12!1m3!1d2624.99!2d2.294!3d48.858!2m3!1f0",
        "https://maps.google.com/maps?ll=48.0,2.0&q=48.858,2.294",
        "https://maps.google.co.uk/maps?q=loc:48.858+2.294&amp;ll=48.0,2.0",
        "https://maps.google.de/?q=Tower@48.858,2.294",
        "https://earth.google.com/web/@48.858,2.294,35a,900d",
        "maps.google.com/?q=48.858%2C2.294",
        f"Eiffel Tower\n{GOOGLE}/@48.858,2.294,15z",
        f"{OSM}/#map=15/48.858/2.294",
        f"{OSM}/?mlat=48.858&mlon=2.294#map=5/40/1",
        f"{OSM}/?lat=40&lon=1&mlon=2.294&zoom=5&mlat=48.858",
        f"{OSM}/query?lat=48.858&lon=2.294#map=12/48.9/2.4",
        f"{OSM}/search?query=48.858%2C%202.294#map=12/48.9/2.4",
        f"{OSM}/directions?route=40.1%2C1.5%3B48.858%2C2.294#map=6/44/2",
        f"{APPLE}/place?coordinate=48.858%2C2.294&name=Tower",
        f"{APPLE}/?q=Tower&ll=48.858,2.294&sll=40,1",
        f"{APPLE}/frame?center=48.858,2.294&span=0.1,0.1",
        f"{APPLE}/directions?source=40,1&destination=48.858,2.294",
        f"{BING}?cp=48.858%7E2.294&lvl=16",
        f"{BING}?cp=40~1&sp=point.48.858_2.294_Tower",
        f"{BING}?rtp=pos.40_1~pos.48.858_2.294&cp=44~2",
        "https://yandex.com/maps/?ll=2.294,48.858&z=10",
        f"{YANDEX}/?ll=1%2C40&whatshere%5Bpoint%5D=2.294%2C48.858",
        f"{YANDEX}/10502/paris/?ll=1%2C40&mode=poi&poi%5Bpoint%5D=2.294%2C48.858",
        f"{YANDEX}/?ll=1,40&pt=2.294,48.858,pm2rdm",
        f"{YANDEX}/?ll=1,40&rtext=40,1~48.858,2.294",
        "https://www.waze.com/ul?ll=48.858%2C2.294&navigate=yes",
        "https://geohack.toolforge.org/geohack.php?params=48_51_28.8_N_2_17_38.4_E_region:FR",
        "geo:48.858,2.294;u=35",
        "geo:0,0?q=48.858,2.294(Tower)",
    ],
)
def test_the_pin_wins_and_each_site_has_its_own_order(link):
    assert parse_spot(link, EARTH).at == pytest.approx((48.858, 2.294), abs=1e-6)


@pytest.mark.parametrize("link", ["https://plus.codes/8FW4V75V+8Q", f"{GOOGLE}?q=8FW4V75V%2B8Q"])
def test_a_link_may_hold_a_plus_code(link):
    assert parse_spot(link, EARTH).at == pytest.approx((48.8583, 2.2944), abs=1e-4)


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("https://maps.example.org/?ll=37.6,55.7", "not from a known map.*Google"),
        ("https://google.com.example.org/maps/@48.858,2.294,15z", "not from a known map"),
        ("https://notbing.com/maps?cp=48.858~2.294", "not from a known map"),
        ("https://maps.app.goo.gl/abc", "short link, open it"),
        ("https://osm.org/go/0BOdUs", "short link, open it"),
        (f"{YANDEX}/-/CCUabc", "short link, open it"),
        (f"{GOOGLE}/place/Eiffel+Tower", "holds no coordinates"),
        (f"{GOOGLE}/@148.858,200,15z", "not on the globe"),
        (f"{GOOGLE}/@1,2,{'z' * 9000}", "too long"),
        ("geo:0,0?q=Paris", "holds no coordinates"),
    ],
)
def test_a_link_is_never_guessed_at(link, cause):
    with pytest.raises(BlastmapError, match=cause):
        parse_spot(link, EARTH)


def test_a_links_degrees_are_not_pixels():
    with pytest.raises(BlastmapError, match="pixels"):
        parse_spot(f"{GOOGLE}/@48.858,2.294,15z", Flat(1))
