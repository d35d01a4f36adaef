"""python -m benchmarks [PART ...]

With no part named, it runs them all.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import (
    bombardment,
    bulk,
    clock,
    crowds,
    features,
    limits,
    page,
    places,
    samples,
    screens,
    terrain,
    walls,
)
from benchmarks.timing import heading
from tests.browser.driver import NO_BROWSER, chromium_path

RATIOS = ("Work", "blastmap", "Baseline", "Ratio", "Goal")
TIMES = ("Work", "Measured", "Goal")
# Each part's headings, unless it prints its own, and what it does with a folder and a browser.
PARTS = {
    "page": (RATIOS, page.run),
    "bulk": (RATIOS, lambda folder, _: bulk.run(folder)),
    "bombardment": (RATIOS, bombardment.run),
    "crowds": (RATIOS, lambda folder, _: crowds.run(folder)),
    "walls": (RATIOS, walls.run),
    "clock": (RATIOS, lambda folder, _: clock.run(folder)),
    "screens": (RATIOS, screens.run),
    "terrain": (RATIOS, terrain.run),
    "start": (TIMES, page.run_starts),
    "places": (TIMES, lambda folder, _: places.run(folder)),
    "features": ((), features.run),
    "limits": ((), lambda folder, _: limits.run(folder)),
}


def main(names):
    if unknown := set(names) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)}. There are: {', '.join(PARTS)}.")
    if not chromium_path():
        sys.exit(NO_BROWSER)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        machine = f"{os.cpu_count()} cores, Python {platform.python_version()}"
        print(f"{machine}, Chromium {browser.version}; inputs from seed {samples.SEED}")
        for headings, run in map(PARTS.get, names):
            if headings:
                heading(*headings)
            run(Path(folder), browser)


main(sys.argv[1:] or list(PARTS))
