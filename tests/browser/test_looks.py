"""A token is given a colour and a picture, and the players see them only once it is shown."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import WITH_PLAYERS, Server
from tests.browser.test_players import PARIS, watch
from tests.sheets import image

GREEN = (0, 200, 0)


def give_picture(gm, content):
    with gm.page.expect_file_chooser() as asked:
        gm.page.get_by_role("button", name="Picture", exact=True).click()
    asked.value.set_files({"name": "Ann.jpg", "mimeType": "image/jpeg", "buffer": content})


def is_green(node):
    shot = Image.open(io.BytesIO(node.screenshot())).convert("RGB")
    return shot.getpixel((shot.width // 2, shot.height // 2)) == pytest.approx(GREEN, abs=60)


def test_a_colour_and_a_picture(visit, tmp_path):
    with Server(tmp_path, WITH_PLAYERS) as server:
        gm = visit(server.url).open(PARIS)
        screen = watch(visit(server.screen_url))
        gm.idle().fill("Add a token at", "800 m")
        if not gm.page.get_by_role("button", name="Edit").count():
            gm.press("Person 1")
        gm.press("Edit")
        pin, face = gm.inside.locator(".token-pin i"), gm.page.locator(".entry img")
        gm.page.get_by_role("button", name="Red", exact=True).click()
        expect(pin).to_have_css("background-color", "rgb(214, 39, 40)")
        gm.idle().page.get_by_label("Colour", exact=True).fill("#0000ff")
        expect(pin).to_have_css("background-color", "rgb(0, 0, 255)")

        give_picture(gm.idle(), b"no picture")
        expect(gm.page.get_by_role("alert")).to_contain_text("not a whole PNG")
        give_picture(gm, image(GREEN, (3000, 4000), "JPEG"))
        gm.until(lambda: is_green(face) and is_green(pin))
        expect(pin).to_have_css("border-top-color", "rgb(0, 0, 255)")

        address = re.search(r"attachments/\w+", face.get_attribute("src"))[0]
        assert screen.request.get(server.screen_url + address).status == 404
        gm.idle().page.get_by_role("button", name="Person 1 is secret").click()
        screen.bring_to_front()
        gm.until(lambda: is_green(screen.locator(".token-pin i")))

        gm.idle().page.get_by_role("button", name="Remove picture").click()
        expect(face).to_have_count(0)
        expect(screen.locator(".pictured")).to_have_count(0)
        gm.idle().press("Undo")
        gm.until(lambda: is_green(face) and is_green(pin))
    assert "Traceback" not in server.log.read_text()
