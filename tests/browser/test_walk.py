"""A seeded random walk. After each step the fields, map, address and store agree with a model.

BLASTMAP_WALK_STEPS and BLASTMAP_WALK_SEED make it longer, or another.
"""

import os
from contextlib import closing
from random import Random
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from blastmap.workspace.address import names
from blastmap.workspace.store import Store
from tests.browser.driver import Server

STEPS = int(os.environ.get("BLASTMAP_WALK_STEPS", 25))
SEED = int(os.environ.get("BLASTMAP_WALK_SEED", 1))


class State(NamedTuple):
    kt: int = 100
    burst: str = "ground"
    at: tuple[float, float] = (48.858, 2.294)
    tokens: int = 0


class Model:
    def __init__(self):
        self.states, self.step = [State()], 0

    @property
    def now(self):
        return self.states[self.step]

    def change(self, **changes):
        if (changed := self.now._replace(**changes)) != self.now:
            self.states = [*self.states[: self.step + 1], changed][-101:]
            self.step = len(self.states) - 1


class Walk:
    def __init__(self, visitor, server):
        self.random, self.model, self.server = Random(SEED), Model(), server
        self.tabs = [visitor.open("?at=48.858,2.294&yield=100+kt") for _ in range(2)]
        self.browser = next(
            c["value"] for c in visitor.context.cookies() if "blastmap" in c["name"]
        )

    def step(self, act):
        self.tab = self.random.choice(self.tabs).idle()
        act(self)
        self.check()

    def press(self, x, y, *, twice=None):
        count = 2 if (self.random.random() < 0.3 if twice is None else twice) else 1
        self.tab.page.mouse.click(x, y, delay=self.random.randint(30, 160), click_count=count)

    def spot(self, role, name):
        box = self.tab.page.get_by_role(role, name=name, exact=True).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def perhaps_type(self):
        """Without Enter."""
        if self.random.random() < 0.7:
            kt = self.random.randint(80, 130)
            self.tab.field("Yield").click(click_count=3)
            self.tab.page.keyboard.type(f"{kt} kt")
            self.model.change(kt=kt)

    def click_map(self):
        tool = self.random.choice(["Move pin", "+ Token"])
        self.tab.tool(tool)
        spots = [(self.random.randint(100, 600), self.random.randint(250, 700)) for _ in range(30)]
        x, y = self.tab.app(
            f"""{[list(spot) for spot in spots]}
            .filter(([x, y]) => !document.elementFromPoint(x, y).closest(".pin"))
            [0]"""
        )
        at = self.tab.app(f"Object.values(app.views[0].map.containerPointToLatLng([{x}, {y}]))")
        box = self.tab.map.bounding_box()
        self.perhaps_type()
        self.press(box["x"] + x, box["y"] + y)
        if tool == "+ Token":
            self.model.change(tokens=self.model.now.tokens + 1)
            return
        landed = self.tab.idle().at
        assert landed != pytest.approx(self.model.now.at, abs=1e-5)
        assert landed == pytest.approx(tuple(at), abs=0.001)
        self.model.change(at=landed)

    def choose_burst(self):
        burst = self.random.choice(["Ground", "Air"])
        spot = self.spot("radio", burst)
        self.perhaps_type()
        self.press(*spot)
        self.model.change(burst=burst.lower())

    def add_by_distance(self):
        self.perhaps_type()
        self.tab.field("Add a token at").click()
        self.tab.page.keyboard.type("40 km")
        self.press(*self.spot("heading", "blastmap"), twice=False)
        self.model.change(tokens=self.model.now.tokens + 1)

    def undo(self):
        spot = self.spot("button", "Undo")
        self.perhaps_type()
        self.press(*spot, twice=False)
        self.model.step = max(0, self.model.step - 1)

    def mistype_and_undo(self):
        spot = self.spot("button", "Undo")
        self.tab.field(self.random.choice(["Yield", "Ground zero"])).fill("qqq zzz")
        self.press(*spot, twice=False)

    def redo(self):
        if self.model.step < len(self.model.states) - 1:
            self.press(*self.spot("button", "Redo"), twice=False)
            self.model.step += 1

    def reload(self):
        self.tab.page.reload()
        self.tab.ready()

    def kill_the_server(self):
        """A click is made just before, or while it is down."""
        burst = "air" if self.model.now.burst == "ground" else "ground"
        spot, is_before = self.spot("radio", burst.capitalize()), self.random.random() < 0.5
        if is_before:
            self.press(*spot)
        self.server.__exit__()
        if not is_before:
            self.press(*spot)
        for tab in self.tabs:
            expect(tab.page.locator(".banner")).to_be_attached()
        self.server.__enter__()
        for tab in self.tabs:
            tab.page.bring_to_front()
            expect(tab.page.locator(".banner")).to_have_count(0)
        self.model.change(burst=burst)

    def check(self):
        kt, burst, at, tokens = self.model.now
        near = pytest.approx(at, abs=1e-4)
        for tab in (self.tab, *(other for other in self.tabs if other is not self.tab)):
            tab.idle()
            expect(tab.field("Yield")).to_have_value(f"{kt} kt")
            expect(tab.page.get_by_role("radio", checked=True)).to_have_text(burst.capitalize())
            expect(tab.page.get_by_role("alert")).to_have_count(0)
            assert tuple(map(float, tab.field("Ground zero").input_value().split(","))) == near
            expect(tab.legend).to_contain_text(f"{kt} kt {burst}burst")
            assert tuple(tab.app("app.selected[0].at"))[::-1] == near
            assert tab.app("app.scene.tokens.length") == tokens
            assert (tab.link["yield"], tab.link["burst"], tab.at) == (f"{kt} kt", burst, near)
        with closing(Store(self.server.home)) as store:
            (header,) = (h for h in store.headers(self.browser) if names(tab.link, h.id))
            kept = store.read(header.id, header.step, None).scenario
        strike = kept.strike
        assert (strike.yield_, strike.burst or "ground") == (f"{kt} kt", burst)
        assert (strike.at, len(kept.tokens)) == (near, tokens)


WEIGHTS = {
    Walk.click_map: 8,
    Walk.choose_burst: 4,
    Walk.add_by_distance: 2,
    Walk.undo: 5,
    Walk.mistype_and_undo: 2,
    Walk.redo: 2,
    Walk.reload: 1,
    Walk.kill_the_server: 1,
}


def test_a_random_walk(visit, tmp_path):
    with Server(tmp_path) as server:
        walk = Walk(visit(server.url), server)
        acts = Random(SEED).sample(
            list(WEIGHTS), STEPS, counts=[n * -(-STEPS // 25) for n in WEIGHTS.values()]
        )
        for number, act in enumerate(acts):
            print(number, act.__name__)
            walk.step(act)
    assert "Traceback" not in server.log.read_text()
