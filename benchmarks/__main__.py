"""python -m benchmarks [page] [bulk] [crowds] [clock] [screens] [terrain] [start] [features]

With no word, it runs them all.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import bulk, clock, crowds, features, page, places, samples, screens, terrain
from benchmarks.timing import BLASTMAP, heading, interleaved, process, row, show
from tests.browser.driver import NO_BROWSER, chromium_path


def main(parts):
    if not chromium_path():
        sys.exit(NO_BROWSER)
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser = Path(name), playwright.chromium.launch(executable_path=chromium_path())
        machine = f"{os.cpu_count()} cores, Python {platform.python_version()}"
        print(f"{machine}, Chromium {browser.version}; inputs from seed {samples.SEED}")
        if {"page", "bulk", "crowds", "clock", "screens", "terrain"} & parts:
            heading("Work", "blastmap", "Baseline", "Faster by", "Goal")
        if "page" in parts:
            page.run(folder, browser)
        if "bulk" in parts:
            bulk.run(folder)
        if "crowds" in parts:
            crowds.run(folder)
        if "clock" in parts:
            clock.run(folder)
        if "screens" in parts:
            screens.run(folder, browser)
        if "terrain" in parts:
            terrain.run(folder, browser)
        if "start" in parts:
            heading("Work", "Measured", "Goal")
            row("`blastmap app` to the first map", show(page.start_up(folder, browser)), "4 s")
            one = (*BLASTMAP, "rings", "--at", "Chicago", "--yield", "1Mt")
            taken = interleaved(lambda: process(*one)[0], rounds=9)[0]
            row("`blastmap rings` for one strike", show(taken), "0.7 s")
            sizes = page.memory(folder, browser)
            row("The server after each 100 of 500 clicks by ten browsers", f"{sizes} MB", "level")
        if "places" in parts:
            heading("Work", "Measured", "Goal")
            places.run(folder)
        if "features" in parts:
            features.run(folder, browser)


main(
    set(sys.argv[1:])
    or {"page", "bulk", "crowds", "clock", "screens", "terrain", "start", "places", "features"}
)
