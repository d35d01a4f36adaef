"""Many strikes, other worlds, the GM's own maps, and files."""

import io
import json
import math
import re

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import blastmap
from tests.workspace.test_uploads import POINT_AND_ROAD

HOSTILE = "<b>x</b> {{ 7*7 }} {% if </script> *a* =1+1"


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def strikes_csv(count):
    rows = (f"S{n},{48 + n // 10 * 0.05},{2 + n % 10 * 0.05},100 kt" for n in range(count))
    return "\n".join(["name,lat,lon,yield", *rows]).encode()


def test_add_select_duplicate_merge_delete_and_undo(tab):
    tab.tool("+ Strike")
    tab.click(*tab.pixel(48.88, 2.33))
    expect(tab.map).to_have_attribute("data-rings", "20")
    tab.fill("Yield", "10 kt")
    tab.tool("Move pin")
    tab.inside.get_by_label("Strike 1").click()
    expect(tab.field("Yield")).to_have_value("100kt")
    tab.show("Campaign")
    tab.press("Duplicate")
    expect(tab.map).to_have_attribute("data-rings", "30")
    tab.press("Merge overlapping rings")
    expect(tab.map).to_have_attribute("data-rings", "10")
    tab.delete_strike()
    expect(tab.inside.locator(".strike-pin")).to_have_count(2)
    tab.press("Undo")
    expect(tab.inside.locator(".strike-pin")).to_have_count(3)


def test_a_table_is_previewed_and_a_faulty_one_changes_nothing(tab):
    tab.show("Campaign")
    tab.upload("bad.csv", b"name,lat,lon,yield\nA,1,2,100\nB,1,2,lots\n")
    expect(tab.page.get_by_role("alert")).to_contain_text("Row 3, column “yield”")
    tab.upload("newer.json", b'{"format": "blastmap-scenario", "version": 99}')
    expect(tab.page.get_by_role("alert")).to_contain_text("newer blastmap")
    tab.upload("many.csv", strikes_csv(40))
    expect(tab.page.get_by_role("cell", name="S4", exact=True)).to_be_visible()
    expect(tab.map).to_have_attribute("data-rings", "10")
    tab.press("Replace the strikes")
    expect(tab.map).to_have_attribute("data-rings", "400")

    # Most of these now stand still in one fetched bundle; an edit must still replace its own.
    tab.press("Air")
    expect(tab.map).to_have_attribute("data-rings", "399")
    tab.delete_strike()
    expect(tab.map).to_have_attribute("data-rings", "390")
    expect(tab.inside.locator('.strike-pin[aria-label="S0"]')).to_have_count(0)


def test_a_geojson_layer_becomes_places(tab):
    point = {"type": "Point", "coordinates": [2.2, 48.92]}
    feature = {"type": "Feature", "geometry": point, "properties": {"name": "Old mill"}}
    tab.show("World")
    tab.upload("layer.geojson", json.dumps(feature).encode())
    tab.press("Add 1 point as a place")
    expect(tab.page.get_by_text("Added 1 point as a place")).to_be_visible()
    tab.fill("Yield", "1 Mt")
    expect(tab.inside.locator(".label.landmark")).to_have_text("Old mill")


def test_a_point_beside_a_road_is_previewed_as_a_point(tab):
    tab.show("Campaign")
    tab.upload("places.kml", POINT_AND_ROAD)
    expect(tab.page.get_by_role("row", name="Safehouse")).to_contain_text("point")
    expect(tab.page.get_by_role("row", name="Road")).to_contain_text("line")
    tab.press("Add only 1 point as a token that takes damage")
    expect(tab.page.get_by_text("Added 1 token.")).to_be_visible()


def test_upload_a_battle_map_set_its_scale_and_check_a_distance(tab):
    fetched = []
    tab.page.on("request", lambda request: "/attachments/" in request.url and fetched.append(1))
    tab.choose("Rulebook", "GURPS explosives")
    tab.show("World")
    tab.upload("yard.png", png(Image.new("RGB", (1000, 800), "tan")))
    expect(tab.inside.locator(".hint")).to_contain_text("To set the scale")
    expect(tab.page.get_by_text("Undo goes back to the globe")).to_be_visible()
    tab.click(*tab.pixel(-700, 100))
    tab.click(*tab.pixel(-700, 900))
    tab.fill(re.compile("How long"), "80 m")

    tab.tool("+ Token")
    tab.click(*tab.pixel(-400 + 300, 500 + 400))
    distance = re.search(r"([\d.]+) yd", tab.page.locator(".who").inner_text())[1]
    assert float(distance) == pytest.approx(50 / 0.9144, abs=1)
    assert len(fetched) == 1

    tab.show("World")
    tab.fill("Pixels a square", "50")
    tab.fill("A square is", "5 ft")
    tab.choose("Grid", "hex rows")
    tab.show("Export")
    name, content = tab.download("Tabletop template")
    # The outermost ring of 500 lb ends at 85 yd, which is 51 squares.
    assert name.endswith("_102x102.png")
    assert Image.open(io.BytesIO(content)).size == (102 * 70, 102 * 70)
    tab.choose("Virtual tabletop", "Owlbear (150 px)")
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("It fits at")
    name, content = tab.download("Tabletop template at 80 px")
    assert name.endswith("_102x102.png")
    assert Image.open(io.BytesIO(content)).width == 102 * 80


def test_a_world_picture_lines_up_at_every_latitude(visit):
    picture = Image.new("RGB", (720, 360), "white")
    spots = [(75, -120), (40, -60), (0, 20), (-70, 100)]
    for lat, lon in spots:
        ImageDraw.Draw(picture).circle(((lon + 180) * 2, (90 - lat) * 2), 8, "red")
    tab = visit().open("?at=-30,0&yield=1kt&world=mars")
    tab.show("World")
    tab.upload("world.png", png(picture))
    tab.press("The whole world")
    tab.until(lambda: tab.app("app.picture?.complete"))
    tab.app("void app.framing.fit([-180, -90, 180, 90])")
    screen = Image.open(io.BytesIO(tab.idle().page.screenshot())).convert("RGB")
    assert [screen.getpixel(tab.pixel(*spot)) for spot in spots] == [(255, 0, 0)] * 4


def test_another_world_has_a_graticule_and_a_true_scale_bar(tab):
    tab.show("World")
    tab.fill("Or a UWP, size or diameter", "5 m")
    expect(tab.page.get_by_role("alert")).to_contain_text("across")
    tab.fill("Or a UWP, size or diameter", "B367774-B")
    tab.fill("Ground zero", "0, 0")
    tab.fill("Yield", "10 Gt")
    expect(tab.inside.locator(".label.degrees").first).to_be_visible()
    expect(tab.inside.locator(".label.town")).to_have_count(0)
    bar = tab.inside.locator(".scale-bar")
    pixels_a_km = (tab.pixel(0, 10)[0] - tab.pixel(0, 0)[0]) / (math.pi * 4800 / 36)
    assert bar.bounding_box()["width"] == pytest.approx(
        float(bar.inner_text().split()[0]) * pixels_a_km, rel=0.02
    )


@pytest.mark.parametrize(
    ("title", "tokens"), [("depot", 4), ("bombarded", 3), ("Skirmish", 5), ("retreat", 5)]
)
def test_the_examples_open(tab, title, tokens):
    tab.show("Campaign")
    tab.press("Examples")
    tab.page.get_by_role("menuitem", name=title).click()
    expect(tab.inside.locator(".token-pin")).to_have_count(tokens)


def test_a_hostile_name_stays_text_in_the_page_and_the_saved_map(tab, visit, tmp_path):
    tab.fill("Add a token at", "4 km")
    tab.press("Edit")
    tab.fill("Name", HOSTILE)
    expect(tab.page.locator(".who b")).to_have_text(HOSTILE)
    expect(tab.inside.locator(".label.token")).to_have_text(HOSTILE)
    tab.show("Campaign")
    tab.fill("Strike name", HOSTILE)
    tab.fill("Scenario name", HOSTILE)
    tab.press("Duplicate")
    tab.press(HOSTILE)
    expect(tab.legend.locator("summary > p")).to_contain_text(HOSTILE)
    tab.show("Party")
    expect(tab.page.locator(".quiet").first).to_contain_text(HOSTILE)
    tab.fill("Yield", HOSTILE)
    expect(tab.page.get_by_role("alert")).to_contain_text(HOSTILE)

    tab.show("Export")
    (tmp_path / "map.html").write_bytes(tab.download("Web page")[1])
    page = visit("file:").context.new_page()
    page.goto((tmp_path / "map.html").as_uri())
    expect(page).to_have_title(HOSTILE)
    expect(page.locator(".label.token")).to_have_text(HOSTILE)
    expect(page.locator(".legend summary p")).to_contain_text(HOSTILE)


def test_the_saved_map_opens_from_disk_and_the_players_copy_has_no_tokens(visit, tmp_path):
    result = blastmap.effects(at="Chicago", yield_="1 Mt", distance="12 km", kind="battle dress")
    result = blastmap.Result(
        result.scenario.but(tokens=[result.scenario.tokens[0].but(name="Ambush")])
    )
    visitor = visit("file:")
    for players in (False, True):
        path = result.save(tmp_path / "map.html", players=players)
        page = visitor.context.new_page()
        page.goto(path.as_uri())
        expect(page.locator(".leaflet-container")).to_have_attribute("data-rings", "10")
        expect(page.locator(".legend")).to_contain_text("People take 18D")
        expect(page.locator(".label.town", has_text="Cicero")).to_be_visible()
        expect(page.locator(".token-pin")).to_have_count(0 if players else 1)
        assert ("Ambush" in path.read_text("utf-8")) != players
    page.get_by_label("blast").uncheck()
    expect(page.locator(".leaflet-container")).to_have_attribute("data-rings", "7")
    assert not visitor.outside


def test_the_svg_shows_at_true_inches(visit, tmp_path):
    path = blastmap.rings(rules="miniatures", yield_="0.1 kt").save(tmp_path / "template.svg")
    page = visit("file:").context.new_page()
    page.goto(path.as_uri())
    width = page.evaluate("document.querySelector('circle').getBoundingClientRect().width")
    # The outermost radius is 10 inches, and CSS has 96 px to the inch.
    assert width == pytest.approx(2 * 10 * 96, abs=0.5)


def test_the_one_drop_box_is_signposted_and_goes_by_content(tab):
    tab.show("World")
    expect(tab.page.locator("input[type=file]")).to_have_count(0)
    tab.press("Load your own map…")
    expect(tab.page.locator("input[type=file]")).to_have_count(1)
    tab.upload("notes.pdf", b"%PDF-1.7")
    expect(tab.page.get_by_role("alert")).to_contain_text("cannot open this kind of file")
    tab.upload("huge.csv", b"," * 51_000_000)
    expect(tab.page.get_by_role("alert")).to_contain_text("The limit is 50 MB a file")
    tab.upload("yard.csv", png(Image.new("RGB", (100, 80), "tan")))
    expect(tab.inside.locator(".hint")).to_contain_text("To set the scale")


def test_the_preview_offers_other_encodings(tab):
    tab.upload("party", "name,lat,lon\nСклад,1,2".encode("cp1251"))
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("Windows-1252 was assumed")
    tab.choose("Encoding", "Cyrillic (Windows-1251)")
    expect(tab.page.get_by_role("cell", name="Склад")).to_be_visible()
    tab.press("Add 1 token")
    tab.show("Party")
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("Склад")
