"""What the players' port tells of a globe."""

import io

import pytest
from PIL import Image

from blastmap.geometry.worlds import parse_globe
from blastmap.server.players import commands
from blastmap.workspace.tab import Look
from tests.players.phones import fetch, listen, receive
from tests.writers.test_globes import REGINA, halves


@pytest.fixture
def url(port, page):
    page.tab.perform(commands.OpenScreen())
    return port.url()


def test_only_the_present_worlds_ground_is_served(url, page):
    page.do("set-world", value=REGINA)
    with listen(url) as screen:
        key = receive(screen)["scene"]["stage"]["ground"]["key"]
        status, content = fetch(f"{url}ground/{key}/5600000/dark/1-0-2-3")
        assert (status, Image.open(io.BytesIO(content)).size) == (200, (256, 256))
        other = parse_globe("Efate A646930-D").ground.key
        wrong = [f"{other}/5600000/dark/1-0-2-3", f"{key}/5600000/pink/1-0-2-3"]
        wrong += [f"{key}/5600000/dark/{tile}" for tile in ("1-2-2-3", "1-0-2-4", "999-0-0-0")]
        assert {fetch(f"{url}ground/{each}")[0] for each in wrong} == {404}
        page.do("set-world", value="earth")
        receive(screen)
        assert fetch(f"{url}ground/{key}/5600000/dark/1-0-2-3")[0] == 404


def look_from(page, lon, lat):
    patch = {"chart": [lon, lat, 30], "part": [-2, -2, 2, 2]}
    page.tab.look(Look.read({"box": [-180, -90, 180, -85], "mover": "hand", "patch": patch}))
    return patch


def test_an_azimuthal_view_is_followed_only_about_a_strike_that_is_shown(url, page):
    page.do("move-strike", at=(12.3456, -89.5))
    patch = look_from(page, 12.3456, -89.5)
    with listen(url) as screen:
        assert receive(screen)["scene"]["overview"]["box"][4] == patch
    page.do("place-token", at=(0, -89))
    page.do("set-secret", among="tokens", value=False)
    page.do("set-secret", among="strikes", value=True)
    for _ in ("as it was left", "as the GM goes on looking"):
        with listen(url) as screen:
            assert "12.3456" not in str(receive(screen))
        look_from(page, 12.3456, -89.5)


def test_a_pinned_picture_is_shown_and_is_not_put_on_a_secret(url, page):
    page.do("move-strike", at=(12.3456, 40))
    page.do("set-secret", among="strikes", value=True)
    picture = halves((30, 20))
    page.drop("city.png", picture.content)
    page.do("pin-instead")
    with listen(url) as screen:
        message = receive(screen)
        assert fetch(url + message["scene"]["stage"]["pinned"]["url"]) == (200, picture.content)
        assert "12.3456" not in str(message)
