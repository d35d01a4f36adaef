"""A world picked from a sector file, and rolled again."""

from playwright.sync_api import expect

SECTOR = b"Hex\tName\tUWP\n1910\tRegina\tA788899-C\n1705\tEfate\tA646930-D\n"


def test_a_world_is_picked_from_a_sector_and_rolled_again(tab):
    tab.upload("sector.tab", SECTOR)
    worlds = tab.page.get_by_role("combobox", name="This sector's 2 worlds")
    worlds.select_option(label="Regina · 1910 · A788899-C")
    tab.idle()
    assert (tab.link["world"], tab.link["terrain"]) == ("Regina A788899-C", "1-0")

    tab.show("World")
    expect(worlds).to_be_visible()
    expect(tab.field("Or a UWP, size or diameter")).to_have_value("Regina A788899-C")
    tab.press("Roll another world")
    assert (tab.link["world"], tab.link["terrain"]) == ("Regina A788899-C", "1-1")

    tab.show("Campaign")
    tab.press("Close the list")
    expect(worlds).to_have_count(0)
