"""The main job in a stock Firefox, driven by its own Marionette."""

import json
import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from tests.browser.driver import PATIENCE_MS, Server
from tests.needs import need

FIREFOX = (
    os.environ.get("BLASTMAP_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
)
# Marionette turns off the rest of what Firefox asks of its makers.
QUIET = {
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.region.network.url": "",
}


@pytest.fixture
def proxy():
    """Preferences that send whatever is not for this machine to a mock, which refuses it."""
    asked = []

    class Refusal(BaseHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.requestline)

    with ThreadingHTTPServer(("127.0.0.1", 0), Refusal) as mock:
        threading.Thread(target=mock.serve_forever).start()
        settings = {"type": 1, "failover_direct": False, "allow_bypass": False}
        for scheme in ("http", "ssl"):
            settings |= {scheme: "127.0.0.1", f"{scheme}_port": mock.server_port}
        yield {f"network.proxy.{name}": value for name, value in settings.items()}
        mock.shutdown()
    assert not asked


@pytest.fixture
def firefox(proxy, tmp_path, monkeypatch):
    need(FIREFOX, "Install Firefox (on Debian: firefox-esr), or set BLASTMAP_FIREFOX to its path.")
    monkeypatch.setenv("BLASTMAP_TILES", "off")
    # A release build otherwise ignores the address given for its remote settings.
    monkeypatch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    with Server(tmp_path / "home") as server:
        driver = Marionette(
            bin=FIREFOX,
            port=0,
            headless=True,
            prefs=QUIET | proxy | downloads,
            gecko_log=str(tmp_path / "firefox.log"),
        )
        try:
            driver.start_session()
            driver.set_window_rect(width=1440, height=980)
            driver.navigate(f"{server.url}?at=48.858,2.294&yield=1Mt")
            yield driver
        finally:
            driver.cleanup()


def until(firefox, holds):
    passing = (NoSuchElementException, StaleElementException)
    return Wait(firefox, PATIENCE_MS / 1000, ignored_exceptions=passing).until(lambda _: holds())


def find(firefox, path, *, on_map=False):
    firefox.switch_to_frame()
    if on_map:
        firefox.switch_to_frame(find(firefox, "//iframe[@title='Map']"))
    return until(firefox, lambda: firefox.find_element(By.XPATH, path))


def click(firefox, path):
    until(firefox, lambda: find(firefox, path).click() or True)


def field(firefox, label):
    return find(firefox, f"//input[@id=//label[.='{label}']/@for]")


# Marionette leaves a socket open each time that it finds Firefox not yet up.
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_pin_yield_compare_and_export(firefox, tmp_path):
    # Labels are made anew as the base map loads, so one may go between being found and measured.
    town = until(firefox, lambda: find(firefox, "//span[.='Versailles']", on_map=True).rect)
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    x, y = town["x"] + town["width"] / 2, town["y"] + town["height"]
    mouse.pointer_move(round(x), round(y)).click().perform()
    until(firefox, lambda: ", 2.1" in field(firefox, "Ground zero").get_property("value"))

    field(firefox, "Yield").clear()
    field(firefox, "Yield").send_keys("100 kt", Keys.ENTER)
    find(firefox, "//*[contains(@class, 'legend')][contains(., '100 kt')]", on_map=True)
    click(firefox, "//button[@role='radio'][.='Both']")
    find(firefox, "//span[@class='label ring rival']", on_map=True)

    click(firefox, "//*[@role='tab'][.='Export']")
    click(firefox, "//button[contains(., 'GeoJSON')]")
    file = tmp_path / "blastmap.geojson"
    until(firefox, lambda: file.exists() and file.read_bytes().rstrip().endswith(b"}"))
    features = json.loads(file.read_bytes())["features"]
    rings = [each["properties"] for each in features if each["geometry"]["type"] == "Polygon"]
    assert {(ring["yield_kt"], ring["burst"]) for ring in rings} == {(100, "ground"), (100, "air")}
    assert max(ring["radius_m"] for ring in rings) == 9500
    pin = next(each["geometry"] for each in features if each["geometry"]["type"] == "Point")
    assert pin["coordinates"] == pytest.approx([2.134, 48.804], abs=0.01)
