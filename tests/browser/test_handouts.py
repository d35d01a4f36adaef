"""The saved page's names and replay, from disk; and the Export tab's choices."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

import blastmap
from blastmap import Result, Scenario, Strike, Token
from blastmap.simulate import clock
from blastmap.simulate.clock import rulings
from tests.clock.stories import MEKTON, campaign, person, put, square, wait
from tests.samples import HOSTILE


@pytest.fixture
def opened(visit, tmp_path):
    def opening(scenario):
        visitor = visit("file:")
        page = visitor.context.new_page()
        page.goto(Result(scenario).save(tmp_path / "map.html").as_uri())
        visitors.append(visitor)
        return page

    visitors = []
    yield opening
    assert not any(visitor.outside for visitor in visitors)


def go_to(page, clock):
    page.get_by_role("slider").fill("-1")
    for _ in range(40):
        if page.locator("output").inner_text() == clock:
            return
        page.get_by_label("Later").click()
    pytest.fail(f"The slider has no stop at {clock}.")


def test_a_lone_strike_is_named_and_a_plan_has_no_slider(opened):
    page = opened(Scenario(strikes=[Strike(name="Hammer", yield_="1 kt")]))
    expect(page.locator(".label.strike")).to_have_text("Hammer")
    expect(page.get_by_role("slider")).to_have_count(0)


@pytest.mark.parametrize("merge", [False, True])
def test_the_slider_replays_strikes_tokens_and_the_log(opened, merge):
    strikes = [
        Strike(name="Second", at=(3000, 0), yield_="1 kt", time=600),
        Strike(name="First", at=(0, 0), yield_="1 kt", time=60),
        Strike(name="Plan", at=(0, 3000), yield_="1 kt"),
    ]
    story = Scenario(
        world="flat", strikes=strikes, tokens=[Token(name="Ann", at=(-900, 0))], seed=1
    )
    story = clock.advance(story.but(merge=merge), 120)
    story = rulings.set_figure(story, story.tokens[0], "damage", 7)
    story = put(wait(story, 60), (1500, -3000))
    page = opened(wait(rulings.add_note(story, story.tokens[0], HOSTILE), 600))
    names, pin, log = (
        page.locator(".label.strike:visible"),
        page.locator(".token-pin"),
        page.get_by_label("Log"),
    )
    expect(names).to_have_text(["Second", "First", "Plan"])

    go_to(page, "The start")
    expect(names).to_have_count(0)
    expect(page.locator(".leaflet-container")).to_have_attribute("data-rings", "0")
    assert pin.get_attribute("data-badge") is None
    go_to(page, "At 1 min")
    expect(names).to_have_text(["First"])
    expect(log).to_contain_text("First goes off")
    expect(page.locator(".label.ring").first).to_be_visible()
    go_to(page, "At 2 min")
    expect(pin).to_have_attribute("data-badge", "7")
    expect(page.locator(".label.ring")).to_have_count(0)
    assert page.evaluate("blastmap.scene.tokens[0].at") == [-900, 0]
    go_to(page, "At 3 min")
    expect(log.get_by_role("listitem").last).to_have_text(f"Ann: {HOSTILE}")
    assert page.evaluate("blastmap.scene.tokens[0].at") == [1500, 3000]
    go_to(page, "At 10 min")
    expect(names).to_have_text(["Second", "First"])
    go_to(page, "Now: 13 min")
    expect(names).to_have_count(3)


def test_what_lingers_fades_as_the_months_pass(opened):
    options = MEKTON["options"] | {"crater_radius": "400 m"}
    story = campaign(strike=MEKTON | {"at": (0, 0), "time": 0, "options": options})
    page = opened(blastmap.play(story, until="3 months").scenario)
    doses = "blastmap.selected[0].weapon.zones.map((zone) => zone.label + zone.metres)"
    go_to(page, "At 60 d")
    early = page.evaluate(doses)
    go_to(page, "At 90 d")
    assert page.evaluate(doses) != early


def test_a_log_with_no_strike_gone_off_replays(opened):
    page = opened(wait(campaign(person(), places=[square(30)]), 3600))
    go_to(page, "At 0 s")
    expect(page.get_by_label("Log")).to_contain_text("Ann is in radiation")


def test_the_export_tab_chooses_the_pictures_size_and_every_strike(tab):
    tab.tool("+ Strike")
    tab.click(*tab.pixel(48.88, 2.33))
    tab.show("Export")
    tab.choose("Picture size", "Small")
    assert Image.open(io.BytesIO(tab.download("Picture")[1])).size == (1280, 720)
    tab.page.get_by_text("Templates hold every strike").click()
    tab.idle()
    assert b"2 strikes" in tab.download("Printable template")[1]
