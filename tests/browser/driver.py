"""A real server and a real Chromium, for the tests, the benchmarks and the screenshots."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tests.browser.runs import Runs

ROOT = Path(__file__).parents[2]
BLASTMAP = (sys.executable, "-m", "blastmap", "app", "--no-browser", "--port")
WITH_PLAYERS = (*BLASTMAP[:-1], "--players", "--port")
NO_BROWSER = (
    "No Chromium was found. Install one (on Debian: apt-get install chromium), "
    "or set BLASTMAP_CHROMIUM to the path of Chromium or Chrome."
)
PATIENCE_MS = 30_000
# Frames are counted, not time, so that a stalled browser does not seem still.
IS_STILL = """() => {
  const busy = document.querySelector(".busy, [data-test-script-state=running]")
    || frames[0].document.querySelector(".waiting, .loading, .leaflet-pan-anim");
  window.stillFrames = busy ? 0 : (window.stillFrames ?? 0) + 1;
  return window.stillFrames > 12 && delete window.stillFrames;
}"""
expect.set_options(timeout=PATIENCE_MS)


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("BLASTMAP_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class Server:
    """`command` is followed by the port. Drafts go in `home`."""

    def __init__(self, home, command=BLASTMAP):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self.home, self.command = Path(home), command
        self.home.mkdir(parents=True, exist_ok=True)
        self.log = self.home / "server.log"

    @property
    def screen_url(self):
        return re.findall("^Players' screen: (.+)$", self.log.read_text(), re.MULTILINE)[-1]

    def __enter__(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, str(self.port)],
                cwd=ROOT,
                env=os.environ | {"BLASTMAP_HOME": str(self.home)},
                stdout=log,
                stderr=log,
            )
        for _ in range(3000):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            if self.process.poll() is not None:
                break
            time.sleep(0.02)
        self.__exit__()
        raise RuntimeError(self.log.read_text())

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


class Visitor:
    """One browser profile. Whatever is not for its own server is aborted, and noted."""

    def __init__(self, browser, url="file:", *, size=(1440, 900), **options):
        self.url, self.outside, self.errors = url, [], []
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.context.route(re.compile(f"^(?!{re.escape(url)}|blob:|data:)"), self._abort)

    def _abort(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def open(self, query=""):
        tab = Tab(self.context.new_page())
        tab.page.goto(self.url + query)
        return tab.ready()


class Tab:
    """The page, worked as a GM works it."""

    def __init__(self, page):
        self.page, self.runs = page, Runs(page)
        self.inside = page.frame_locator("iframe[title=Map]")
        self.map = self.inside.locator(".leaflet-container").first
        self.legend = self.inside.locator(".legend")

    def ready(self):
        expect(self.map).to_have_attribute("data-revision", re.compile("[1-9]"))
        expect(
            self.page.get_by_role("tabpanel").get_by_test_id("stElementContainer").first
        ).to_be_attached()
        return self.idle()

    def idle(self):
        """Wait until every run has ended and the page has been still for a moment."""
        # A tab that is behind another gets one frame a second.
        self.page.bring_to_front()
        asked = None
        while asked != self.runs.asked:
            self.until(lambda: self.runs.are_over)
            asked = self.runs.asked
            self.page.wait_for_function(IS_STILL)
        return self

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not holds():
            assert time.monotonic() < deadline, "What was waited for did not happen."
            self.page.wait_for_timeout(10)

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).query))

    @property
    def at(self):
        return tuple(map(float, self.link["at"].split(",")))

    def app(self, expression):
        """Ask the map's own script, as `app`."""
        return self.map.evaluate(f"() => {{ const app = window.blastmap; return {expression}; }}")

    def view(self):
        return self.app(
            "app.views.map(({map}) => [map.getCenter().lat, map.getCenter().lng, map.getZoom()])"
        )

    def pixel(self, lat, lon):
        """Where a point of the map is in the window."""
        x, y = self.app(f"Object.values(app.views[0].map.latLngToContainerPoint([{lat}, {lon}]))")
        box = self.map.bounding_box()
        return box["x"] + x, box["y"] + y

    def field(self, label):
        return self.page.get_by_role("textbox", name=label, exact=isinstance(label, str))

    def fill(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")
        self.idle()

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label, exact=True)
        box.click()
        box.get_by_role("option", name=option, exact=isinstance(option, str)).click()
        self.idle()

    def press(self, text):
        self.page.get_by_text(text, exact=True).locator("visible=true").first.click()
        self.idle()

    def delete_strike(self, count=1):
        name = f"Delete {self.app('app.selected[0].name')}"
        self.page.get_by_role("button", name=name, exact=True).click(click_count=count)
        self.idle()

    def show(self, tab):
        self.page.get_by_role("tab", name=tab).click()
        self.idle()

    def tool(self, name):
        self.inside.get_by_role("button", name=name).click()

    def click(self, x, y):
        self.page.mouse.click(x, y)
        self.idle()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=5)
        self.page.wait_for_timeout(80)
        self.page.mouse.up()
        self.idle()

    def upload(self, name, content):
        if not self.page.locator("input[type=file]").count():
            self.show("Campaign")
        asked = self.runs.asked
        with TemporaryDirectory() as folder, self.page.expect_response(re.compile("upload_file")):
            (path := Path(folder, name)).write_bytes(content)
            self.page.locator("input[type=file]").set_input_files(path)
        self.until(lambda: self.runs.asked > asked)
        self.idle()

    def download(self, label):
        with self.page.expect_download() as started:
            self.page.get_by_text(label, exact=True).click()
        return started.value.suggested_filename, Path(started.value.path()).read_bytes()
