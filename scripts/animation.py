"""Redraw the README's detonation from the real players' screen: python -m scripts.animation"""

import io
import tempfile

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.browser.driver import ROOT, WITH_PLAYERS, Server, Visitor, chromium_path

LINK = "?world=Regina A788899-C&at=0,0&yield=1 Mt&burst=air"
SIZE = (1000, 560)
FRAME_MS, SPREAD_MS, REST_MS = 85, 1700, 1500
# The screen's own animation is too quick to photograph, so it is posed at each age in turn.
POSE = """(age) => {
  const { spread, app } = window.blastmap;
  spread.blasts = age === null ? [] : app.selected;
  spread.began = performance.now() - age;
  spread.painter.repaint();
}"""


def photograph(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def film(folder: str) -> list[tuple[Image.Image, int]]:
    with Server(folder, WITH_PLAYERS) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium_path())
        gm = Visitor(browser, server.url).open(LINK)
        for kind, distance in (("soldier", "15 km"), ("APC", "8 km"), ("person", "21 km")):
            gm.choose("Kind", kind)
            gm.fill("Add a token at", distance)
        gm.press("Show all")
        tv = Visitor(browser, server.screen_url, size=SIZE, reduced_motion="reduce")
        screen = tv.context.new_page()
        screen.goto(server.screen_url)
        screen.wait_for_timeout(6000)
        frames = [(photograph(screen), REST_MS)]
        gm.idle().press("Detonate")
        screen.bring_to_front()
        screen.get_by_text("goes off").wait_for()
        for age in range(FRAME_MS, SPREAD_MS, FRAME_MS):
            screen.evaluate(POSE, age)
            frames.append((photograph(screen), FRAME_MS))
        screen.evaluate(POSE, None)
        return [*frames, (photograph(screen), 2 * REST_MS)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        (first, *rest), durations = zip(*film(folder), strict=True)
    path = ROOT / "docs/images/detonation.webp"
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, quality=70)


if __name__ == "__main__":
    main()
