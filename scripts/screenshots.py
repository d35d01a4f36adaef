"""Redraw docs/images from the real page: python -m scripts.screenshots"""

import tempfile

from playwright.sync_api import sync_playwright

from tests.browser.driver import ROOT, Server, Tab, Visitor, chromium_path

CHICAGO = "?at=Chicago&yield=1 Mt&burst=air"


def shoot(tab: Tab, name: str) -> None:
    tab.page.mouse.move(200, 10)
    tab.page.evaluate("document.activeElement.blur()")
    tab.page.wait_for_timeout(1000)
    tab.page.screenshot(path=ROOT / "docs" / "images" / f"{name}.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as home, Server(home) as server, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium_path())

        tab = Visitor(browser, server.url).open(CHICAGO)
        tab.fill("Add a token at", "12 km")
        tab.choose("Kind", "APC")
        tab.fill("Add a token at", "8 km")
        tab.press("Person 1")
        shoot(tab, "map")

        tab.show("Campaign")
        tab.press("Examples")
        tab.press("Skirmish at the yard (battle map)")
        tab.show("Party")
        tab.press("Clerk")
        shoot(tab, "battle")

        dark = Visitor(browser, server.url, color_scheme="dark")
        tab = dark.open("?at=Copenhagen&yield=1 Mt&burst=both&layout=side by side")
        tab.show("Compare")
        shoot(tab, "compare")

        phone = Visitor(browser, server.url, size=(390, 844), color_scheme="dark", has_touch=True)
        shoot(phone.open(CHICAGO), "phone")


if __name__ == "__main__":
    main()
