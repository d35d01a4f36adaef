"""A token's colour and picture, from the edit to the store, the scene and every export."""

import io
import random
import sqlite3
from contextlib import closing

import orjson
import pytest
from PIL import Image

from blastmap.errors import BlastmapError
from blastmap.readers.opening import open_content
from blastmap.render.scene import to_json
from blastmap.scenario import Token
from blastmap.scenario.players import for_players
from blastmap.server.attachments import Attachments
from blastmap.server.scenes import Scenes
from blastmap.simulate import Simulation
from blastmap.writers.exports import Choices, export
from tests.sheets import encoded, image

ID = "Person 1 #0"
GREEN = (0, 200, 0)


@pytest.fixture
def dressed(page):
    page.do("add-token-at", value="3 km")
    page.do("set-token", token=ID, name="colour", value="Dodger Blue")
    page.do("set-picture", token=ID, value=encoded(image(GREEN)))
    return page


def exported(scenario, extension, **choices):
    return b"".join(export(Simulation(scenario), extension, Choices(**choices)))


def looks(token):
    return token.colour, token.picture


def noise(seed):
    pixels = Image.frombytes("RGB", (96, 96), random.Random(seed).randbytes(96 * 96 * 3))
    pixels.save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


@pytest.mark.parametrize("text", ["", "reddish", "#12345", 'red"><b>', "url(x)", "#fff;color:red"])
def test_a_colour_is_never_markup(text):
    with pytest.raises(BlastmapError, match="is not a colour"):
        Token.read({"at": (0, 0), "colour": text})


@pytest.mark.parametrize(("kind", "size"), [("JPEG", (2000, 900)), ("WEBP", (96, 96))])
def test_a_picture_is_shrunk_and_loses_its_exif(kind, size):
    exif = Image.Exif()
    exif[0x010E] = "The traitor"
    content = image(GREEN, size, kind, exif=exif.tobytes())
    kept = Token.read({"at": (0, 0), "picture": encoded(content)}).picture.content
    assert b"traitor" in content
    assert b"traitor" not in kept
    assert Image.open(io.BytesIO(kept)).size == (96, 96)


def test_a_photo_is_set_upright():
    photo, exif = Image.new("RGB", (200, 200), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 100, 200))
    exif[0x0112] = 6
    photo.save(saved := io.BytesIO(), "JPEG", exif=exif)
    pixels = Token.read({"at": (0, 0), "picture": saved.getvalue()}).picture.pixels()
    assert pixels.getpixel((80, 10)) == pytest.approx((255, 0, 0), abs=20)


@pytest.mark.parametrize("value", ["", "not base64!", encoded(b"text"), encoded(image()[:200])])
def test_a_bad_picture_changes_nothing(dressed, value):
    before = dressed.scenario
    (fault,) = dressed.attempt("set-picture", token=ID, value=value)
    assert "image" in fault
    assert dressed.scenario == before


def test_duplicate_remove_undo_and_tomorrow(dressed, computer):
    own = looks(dressed.scenario.tokens[0])
    assert own[0] == "#1e90ff"
    assert looks(dressed.do("duplicate-token", token=ID).tokens[1]) == own
    dressed.do("remove-picture", token=ID)
    assert looks(dressed.do("set-token", token=ID, name="colour").tokens[0]) == (None, None)
    page = computer.restart().open()
    assert list(map(looks, page.scenario.tokens)) == [(None, None), own]
    page.do("undo")
    assert looks(page.do("undo").tokens[0]) == own


@pytest.mark.parametrize("extension", [".json", ".geojson", ".kml"])
def test_a_file_opens_with_the_same_token(dressed, extension):
    more = {"picture": noise(1), "cover_from": {dressed.strike.id: "low"}}
    scenario = dressed.scenario.with_token(dressed.scenario.tokens[0].but(**more))
    (token,) = open_content(exported(scenario, extension), scenario).scenario.tokens
    assert token.but(at=(0, 0)) == scenario.tokens[0].but(at=(0, 0))


def test_markers_take_the_colour(dressed):
    features = orjson.loads(exported(dressed.scenario, ".geojson"))["features"]
    assert features[-1]["properties"]["marker-color"] == "#1e90ff"
    kml = exported(dressed.scenario, ".kml").decode()
    assert '<Style id="point-1e90ff"><IconStyle><color>ffff901e</color>' in kml
    assert "<styleUrl>#point-1e90ff</styleUrl>" in kml


def test_the_png_has_the_picture_in_a_rim_of_the_colour(dressed):
    drawn = Image.open(io.BytesIO(exported(dressed.scenario, ".png"))).convert("RGB")
    counts = drawn.getcolors(2**24)
    for colour, least in ((GREEN, 400), ((30, 144, 255), 30)):
        near = (
            n for n, c in counts if max(abs(a - b) for a, b in zip(c, colour, strict=True)) < 30
        )
        assert sum(near) > least


@pytest.mark.parametrize("extension", [".html", ".json", ".geojson", ".kml"])
def test_players_get_a_picture_only_once_it_is_shown(dressed, extension):
    scenario, (token,) = dressed.scenario, dressed.scenario.tokens
    shown = scenario.with_token(token.but(secret=False))
    for mark in (token.picture.encode(), b"#1e90ff"):
        assert mark not in exported(scenario, extension, players=True)
        assert mark in exported(shown, extension, players=True)


def test_a_scene_has_an_address_that_ends_with_the_secret(dressed):
    scenario, (token,) = dressed.scenario, dressed.scenario.tokens
    scenes = Scenes(attachments := Attachments(by_content=True))
    shown = for_players(scenario.with_token(token.but(secret=False)))
    scene = scenes.scene_of(Simulation(shown))
    assert token.picture.encode() not in to_json(scene)
    key = scene["portraits"][scene["tokens"][0]["picture"]].removeprefix("attachments/")
    request = type("Request", (), {"path_params": {"key": key}})
    assert attachments.serve(request).body == token.picture.content
    scenes.scene_of(Simulation(for_players(scenario)))
    assert attachments.serve(request).status_code == 404


def test_a_step_does_not_store_the_pictures_again(page, computer):
    def stored():
        with closing(sqlite3.connect(computer.store.path)) as sql:
            sums = ("sum(length(body)) FROM steps", "sum(length(content)) FROM parts")
            return sum(sql.execute(f"SELECT {each}").fetchone()[0] or 0 for each in sums)

    tokens = [Token(name=f"T{n}", at=(48, 2), picture=noise(n)) for n in range(64)]
    page.drop("party.json", exported(page.scenario.but(tokens=tokens), ".json"))
    pictures, before = sum(len(token.picture) for token in page.scenario.tokens), stored()
    page.do("set-token", token="T0 #0", name="colour", value="red")
    assert stored() - before < pictures / 50
    page.do("set-picture", token="T0 #0", value=encoded(noise(99)))
    assert stored() - before < pictures / 3


def test_a_table_has_a_colour_column(page):
    def read(*cells):
        rows = "".join(f"T,1 km,{cell}\n" for cell in cells)
        return open_content(f"Name,Distance,Color\n{rows}".encode(), page.scenario)

    assert [t.colour for t in read("Red", "", "#0af").tokens] == ["#ff0000", None, "#00aaff"]
    assert "was not used" in read("piebald").notes[0]
    with pytest.raises(BlastmapError, match="“rde” is not a colour"):
        read("red", "rde")


@pytest.mark.parametrize("value", ["Person 1\tsoldier", "Name\tKind\nPerson 1\tsoldier"])
def test_a_row_pasted_over_its_namesake_keeps_its_looks(dressed, value):
    own = looks(dressed.scenario.tokens[0])
    (token,) = dressed.do("paste", token=ID, columns=("name", "kind"), value=value).tokens
    assert (token.kind, looks(token)) == ("soldier", own)
