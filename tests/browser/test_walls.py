"""A battle map is dropped, and its walls are worked by hand."""

import base64
import io

import orjson
import pytest
from PIL import Image
from playwright.sync_api import expect

SQUARE = 100


def two_rooms():
    """Ten squares by six, divided at the fifth by a wall with an open door in it."""
    picture = io.BytesIO()
    Image.new("RGB", (10 * SQUARE, 6 * SQUARE), "tan").save(picture, "PNG")

    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    return orjson.dumps({
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": 10, "y": 6},
            "pixels_per_grid": SQUARE,
        },
        "line_of_sight": [line((5, 0), (5, 2)), line((5, 3), (5, 6))],
        "portals": [{"bounds": line((5, 2), (5, 3)), "closed": False}],
        "image": base64.b64encode(picture.getvalue()).decode(),
    })  # fmt: skip


def spot(tab, across, down):
    return tab.pixel(-down * SQUARE, across * SQUARE)


def walls(tab):
    found = tab.app("app.walls.map(({kind, path}) => [kind, ...path])")
    return {(kind, *(abs(pixels) / SQUARE for pixels in path)) for kind, *path in found}


@pytest.fixture
def battle(tab):
    expect(tab.inside.get_by_role("button", name="Walls")).to_be_hidden()
    tab.upload("rooms.dd2vtt", two_rooms())
    expect(tab.legend).to_contain_text("grenade")
    tab.app("void (app.legend.box.open = false)")
    return tab


def test_shutting_a_door_stops_the_fragments(battle):
    battle.click(*spot(battle, 4.5, 2.5))
    battle.tool("+ Token")
    battle.click(*spot(battle, 6.3, 2.7))
    assert battle.app("app.scene.tokens[0].at") == [650, -250]
    battle.tool("Move pin")
    card, probe = battle.page.locator(".st-key-opened"), battle.inside.locator(".probe")
    expect(card).to_contain_text("Fragments")

    battle.click(*spot(battle, 5, 2.5))
    expect(card).to_contain_text("behind a wall: near total")
    expect(card).not_to_contain_text("Fragments")
    battle.page.mouse.move(*spot(battle, 5.8, 2.2))
    expect(probe).to_contain_text("behind a wall")
    expect(probe).not_to_contain_text("Fragments")
    battle.page.mouse.move(*spot(battle, 3.2, 2.2))
    expect(probe).to_contain_text("Fragments")

    battle.choose("Cover from Strike 1", "My ruling: in the open")
    expect(card).to_contain_text("Fragments")
    battle.choose("Cover from Strike 1", "As the map has it: behind a wall")
    expect(card).not_to_contain_text("Fragments")


def test_walls_are_drawn_moved_and_erased_on_the_grid(battle):
    before = walls(battle)
    battle.tool("Walls")
    battle.tool("Low")
    battle.click(*spot(battle, 1.2, 3.1))
    battle.click(*spot(battle, 2.9, 2.8))
    battle.page.mouse.dblclick(*spot(battle, 3.1, 5.2))
    assert walls(battle.idle()) - before == {("low", 1, 3, 3, 3), ("low", 3, 3, 3, 5)}

    battle.drag(spot(battle, 3, 3), spot(battle, 4.1, 2.9))
    assert walls(battle) - before == {("low", 1, 3, 4, 3), ("low", 4, 3, 3, 5)}
    battle.drag(spot(battle, 2.5, 3), spot(battle, 2.4, 2.1))
    assert walls(battle) - before == {("low", 1, 2, 4, 2), ("low", 4, 2, 3, 5)}

    battle.tool("Erase")
    battle.click(*spot(battle, 3.5, 3.5))
    assert walls(battle) - before == {("low", 1, 2, 4, 2)}


def test_a_map_may_be_dropped_on_the_map_itself(tab):
    drop = """(map, text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "rooms.dd2vtt"));
      map.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    tab.map.evaluate(drop, two_rooms().decode())
    expect(tab.legend).to_contain_text("grenade")
    assert len(walls(tab)) == 3
