import io
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, features

import blastmap
from blastmap.cli import main
from blastmap.writers import fonts, lettering
from blastmap.writers.exports import Choices, Export, export
from blastmap.writers.lettering import Lettering
from tests.needs import need

FONTS = (
    "DroidSansFallbackFull.ttf",
    "NotoSansArabic-Regular.ttf",
    "NotoSansHebrew-Regular.ttf",
    "NotoSansThai-Regular.ttf",
)
NAMES = dict(zip(("東京タワー", "القاهرة", "ירושלים", "เชียงใหม่"), FONTS, strict=True))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The system's only folder of fonts, with nothing usable in it yet."""
    (tmp_path / "damaged.ttf").write_bytes(b"no font")
    monkeypatch.setattr(fonts, "_folders", lambda: [tmp_path, tmp_path / "missing"])
    fonts._system_faces.cache_clear()
    yield tmp_path
    fonts._system_faces.cache_clear()


@pytest.fixture
def installed(folder):
    found = [path for name in FONTS for path in Path("/usr/share/fonts").rglob(name)]
    remedy = "On Debian: apt-get install fonts-noto-core fonts-droid-fallback libfribidi0"
    need(len(found) == len(FONTS) and features.check("raqm"), remedy)
    for path in found:
        shutil.copy(path, folder)
    return folder


def named(name):
    scenario = blastmap.effects(world="flat", yield_="1 kt", distance="500 m").scenario
    return blastmap.Result(scenario.but(tokens=[scenario.tokens[0].but(name=name)]))


def pixels(result, **choices):
    return np.array(Image.open(io.BytesIO(b"".join(export(result, ".png", Choices(**choices))))))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_drawn_as_its_own_font_draws_it(installed, name):
    ours, theirs = Image.new("L", (300, 80)), Image.new("L", (300, 80))
    Lettering(name, 30).draw(ImageDraw.Draw(ours), 10, 50, 255)
    face = ImageFont.truetype(installed / NAMES[name], 30)
    ImageDraw.Draw(theirs).text((10, 50), name, 255, face, "ls")
    assert ours.tobytes() == theirs.tobytes()
    assert not Export.of(named(name), ".png", Choices()).flaws()


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("東京 2", ["東京", "2"]),
        ("תל אביב 12", ["12", "אביב", "תל"]),
        ("Camp תל אביב 12 east", ["Camp", "12", "אביב", "תל", "east"]),
        ("Camp (חיפה) 3", ["Camp (", "חיפה", ") 3"]),
        ("חיפה Camp 4 צפון", ["צפון", "Camp 4", "חיפה"]),
        ("القاهرة · 30.04, 31.23", ["القاهرة", "·", "30.04, 31.23"]),
        ("می\u200cخواهم", ["می\u200cخواهم"]),
    ],
)
def test_mixed_scripts_are_in_reading_order(installed, text, from_the_left):
    words = [run.text.strip() for run in Lettering(text, 15).runs]
    assert list(filter(None, words)) == from_the_left


def test_two_names_of_one_length_differ_in_the_picture(installed):
    assert (pixels(named("東京")) != pixels(named("大阪"))).any()


def test_a_rulebooks_own_label_is_lettered_in_a_template(installed):
    def template(label):
        result = blastmap.rings(rules="miniatures", yield_="0.1 kt")
        (zone, *_) = result.shown(result.selected[0])
        result.shown = lambda _: [zone._replace(label=label)]
        return result

    assert (pixels(template("東京"), tabletop=70) != pixels(template("大阪"), tabletop=70)).any()
    assert "“서울”" in Export.of(template("서울"), ".png", Choices(tabletop=70)).flaws()[0]


def test_python_warns_of_letters_that_no_font_has_and_still_saves(folder):
    with pytest.warns(UserWarning, match="No installed font has “東京”"):
        path = named("Old 東京").save(folder / "map.PNG")
    assert Image.open(io.BytesIO(path.read_bytes())).size == (1680, 1000)


def test_the_command_says_so_too(folder, capsys):
    main(["rings", str(named("東京").save(folder / "in.json")), "-o", str(folder / "map.png")])
    assert "No installed font has “東京”" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "extension", "choices"),
    [
        ("Zürich, Москва", ".png", Choices()),
        ("東京", ".png", Choices(players=True)),
        ("東京", ".png", Choices(tabletop=70)),
        ("東京", ".html", Choices()),
    ],
)
def test_nothing_is_said_of_what_is_drawn_well_or_not_at_all(folder, name, extension, choices):
    assert Export.of(named(name), extension, choices).flaws() == []


def test_it_is_said_when_pillow_cannot_shape_a_script(installed, monkeypatch):
    monkeypatch.setattr(lettering, "_CAN_SHAPE", False)
    assert Export.of(named("東京"), ".png", Choices()).flaws() == []
    with pytest.warns(UserWarning, match="FriBiDi"):
        named("القاهرة").save(installed / "map.png")
