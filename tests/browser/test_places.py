"""A name that several towns bear."""

import pytest
from playwright.sync_api import expect


def test_the_other_towns_of_a_name_are_offered_until_something_else_is_done(tab):
    others = tab.page.get_by_role("button", name="Other towns of that name")
    expect(others).to_have_count(0)
    tab.fill("Ground zero", "Portland")
    expect(tab.field("Ground zero")).to_have_value("Portland, Oregon")
    others.click()
    tab.page.get_by_role("menuitem", name="Portland, Maine").click()
    tab.idle()
    expect(tab.field("Ground zero")).to_have_value("Portland, Maine")
    assert tab.at == pytest.approx((43.66, -70.26), abs=0.05)
    others.click()
    expect(tab.page.get_by_role("menuitem")).to_have_text(["Portland, Oregon", "Portland, Texas"])
    tab.page.get_by_role("menuitem", name="Portland, Oregon").click()
    expect(tab.field("Ground zero")).to_have_value("Portland, Oregon")

    tab.fill("Ground zero", "Paris")
    expect(others).to_be_visible()
    tab.fill("Yield", "1 Mt")
    expect(others).to_have_count(0)
    tab.fill("Ground zero", "Reykjavik")
    expect(others).to_have_count(0)


def test_the_offer_does_not_interrupt_typing_in_the_next_field(tab):
    others = tab.page.get_by_role("button", name="Other towns of that name")
    tab.field("Ground zero").fill("Paris")
    tab.field("Yield").fill("2")
    expect(others).to_be_visible()
    tab.idle()
    tab.page.keyboard.type(" Mt\n")
    expect(tab.legend).to_contain_text("2 Mt groundburst")


@pytest.mark.parametrize("table", [b"place,yield\nAurora,5 kt", b"name,place\nAnn,Aurora"])
def test_a_preview_names_the_town_that_was_taken(tab, table):
    tab.show("Campaign")
    tab.upload("towns.csv", table)
    expect(tab.page.get_by_role("cell", name="Aurora, Colorado")).to_be_visible()
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("not Aurora, Illinois")


def test_a_preview_gives_the_strikes_times(tab):
    tab.upload("timed.csv", b"name,place,yield,time\nEcho,Gary,5 kt,6 h")
    expect(tab.page.get_by_role("row", name="Echo")).to_contain_text("6 h")
