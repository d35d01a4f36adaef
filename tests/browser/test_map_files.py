"""Several files in the drop box at once, and a battle map out again."""

import json

from playwright.sync_api import expect

from tests.battle_maps import scene
from tests.samples import image
from tests.sheets import sheet


def drop(tab, files):
    tab.show("Campaign")
    chosen = [{"name": n, "mimeType": "", "buffer": content} for n, content in files.items()]
    tab.page.locator("input[type=file]").set_input_files(chosen)


def test_a_scene_and_a_party_go_in_and_a_battle_map_comes_out(tab):
    drop(tab, {"keep.json": scene(), "Old keep.png": image(1000, 600)})
    expect(tab.page.get_by_text("is now a grenade")).to_be_visible()
    tab.idle()
    drop(tab, {f"{name}.gcs": json.dumps(sheet(name=name)).encode() for name in ("Ash", "Bo")})
    expect(tab.inside.locator(".token-pin")).to_have_count(2)
    tab.idle().show("Export")
    name, content = tab.download("Battle map")
    assert name.endswith(".dd2vtt")
    assert json.loads(content)["line_of_sight"] == [[{"x": 1, "y": 1}, {"x": 3, "y": 1}]]
