"""The seam: a rulebook from outside shows in the page, the command and the exports."""

import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT, Server

TOY = (sys.executable, str(ROOT / "tests" / "toy_rulebook.py"))
STRIKE = ("--rules", "fireball", "--yield", "4kt", "--mana", "3")


def run(*words):
    return subprocess.run([*TOY, *words], capture_output=True, text=True, check=True).stdout


def test_in_the_command():
    assert "600 m" in run("rings", *STRIKE)
    (record,) = json.loads(run("effects", *STRIKE, "--distance", "600m", "--json"))
    assert (record["effect"], record["mean"]) == ("scorch", 28)


@pytest.mark.parametrize("extension", ["geojson", "kml", "html", "svg", "md", "csv"])
def test_in_the_exports(tmp_path, extension):
    path = tmp_path / f"out.{extension}"
    run("effects", *STRIKE, "--distance", "1m", "-o", str(path))
    assert "scorch" in path.read_text("utf-8").lower()


def test_in_the_page(visit, tmp_path):
    with Server(tmp_path, (*TOY, "app", "--no-browser", "--port")) as server:
        tab = visit(server.url).open("?at=0,0&yield=4kt")
        tab.choose("Rulebook", "Fireball")
        tab.fill("Mana", "3")
        expect(tab.legend.locator(".radius")).to_have_text("600 m")
        tab.fill("Add a token at", "500 m")
        expect(tab.page.locator(".effect")).to_contain_text("8 to 48 damage")
        assert tab.link["mana"] == "3"
        tab.show("Weapon")
    assert "Traceback" not in server.log.read_text()
