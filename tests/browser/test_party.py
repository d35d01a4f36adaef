"""What happens to us?"""

import re

from playwright.sync_api import expect

DEPOT = "?at=40,-100&yield=100kt&burst=air&rules=gurps"


def card(tab, number=0):
    return tab.page.locator(".entry").nth(number)


def opened(tab):
    return tab.page.locator(".st-key-opened")


def test_place_a_token_and_read_its_result(visit):
    tab = visit().open(DEPOT)
    tab.choose("Kind", "soldier")
    tab.fill("Add a token at", "2 miles")
    expect(opened(tab)).to_contain_text("flash 20 - range 19 = +1: 6d")
    # One die less DR 1 does nothing only on a 1.
    expect(opened(tab)).to_contain_text("unharmed 16.7%")
    expect(opened(tab).locator("abbr", has_text="DR").first).to_have_attribute(
        "title", re.compile("armour")
    )
    expect(tab.field("Add a token at")).to_have_value("")


def test_drag_a_token_and_edit_it(tab):
    tab.fill("Add a token at", "4.5 km")
    expect(opened(tab)).to_contain_text("Blast 9D")
    pin = tab.inside.locator(".token-pin").bounding_box()
    tab.drag((pin["x"] + 12, pin["y"] + 12), tab.pixel(48.858 + 2.5 / 111.2, 2.294))
    expect(opened(tab)).to_contain_text("Blast 15D")

    tab.inside.locator(".token-pin").click()
    tab.press("Edit")
    tab.fill("Endurance", "lots")
    expect(opened(tab).get_by_role("alert")).to_contain_text("not a number")
    tab.choose("Shelter", "robust building")
    expect(opened(tab)).to_contain_text("Safe in a robust building")
    expect(tab.field("Endurance")).to_have_value("lots")
    tab.press("Delete")
    expect(tab.inside.locator(".token-pin")).to_have_count(0)
    tab.press("Undo")
    expect(opened(tab)).to_contain_text("Safe in a robust building")


def paste(tab, label, text):
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    tab.field(label).press("ControlOrMeta+v")
    tab.idle()


def test_paste_a_party_into_the_empty_table_and_edit_it(tab):
    tab.press("Table")
    paste(tab, "New token", "Name\tSuit\tDistance\nAnn\tvacc suit 12\t2 km\nBo\t\t3 km\n")
    expect(tab.inside.locator(".token-pin")).to_have_count(2)
    expect(tab.page.get_by_role("combobox", name="Suit, Ann")).to_have_value('"vacc suit 12"')
    tab.fill("Name, Bo", "Scout")
    expect(card(tab, 1)).to_contain_text("Scout 3 km")
    tab.fill("Endurance, Ann", "lots")
    expect(tab.page.get_by_role("alert")).to_contain_text("Endurance, Ann: “lots”")
    paste(tab, "Endurance, Ann", "9\n10\n11\n")
    expect(tab.field("Endurance, Ann")).to_have_value("9")
    expect(tab.field("Endurance, Person 1")).to_have_value("11")
    tab.page.get_by_role("button", name="Delete Ann").dblclick()
    expect(tab.idle().inside.locator(".token-pin")).to_have_count(2)


def test_a_pilot_crosses_an_old_mekton_crater(tab):
    tab.choose("Rulebook", "Mekton Z")
    expect(tab.field("Yield")).to_have_count(0)
    months = tab.page.get_by_role("slider")
    for _ in range(8):
        months.press("ArrowRight")
    expect(tab.legend).to_contain_text("20 Kills, 8 months on")
    expect(tab.legend).to_contain_text("Corrected")
    tab.fill("Add a token at", "0")
    tab.press("Edit")
    tab.fill("Rads from before", "250")
    tab.fill("Turns in the area", "4")
    # 20 / 8 x 5 a turn for four turns is 50, and Body Type 6 saves on 6 or less.
    expect(opened(tab)).to_contain_text("300 rads in a lifetime")
    expect(opened(tab)).to_contain_text("slight 40%")


def test_every_rulebook_fills_every_tab(tab):
    tab.fill("Add a token at", "50 m")
    tab.press("Edit")
    tab.press("Damage and dose by distance")
    for title in ("GURPS nukes", "GURPS explosives", "Miniatures", "Mekton Z", "Traveller"):
        tab.choose("Rulebook", title)
        expect(opened(tab).locator(".effect").first).to_be_visible()
        for name in ("Compare", "Weapon", "World", "Campaign", "Export", "Party"):
            tab.show(name)
            expect(tab.page.get_by_role("alert")).to_have_count(0)
            expect(tab.page.get_by_test_id("stException")).to_have_count(0)


def test_a_particle_beam_in_the_dose_calculator(tab):
    tab.press("A dose from another source")
    tab.fill("Behind", "60 cm concrete")
    tab.press("More")
    tab.fill("Particle beam", "4")
    expect(tab.page.locator(".effect")).to_contain_text("400 units: Formidable")


def test_house_rules_load_and_faults_are_named(tab):
    tab.show("Weapon")
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("MCr1")
    tab.press("House rules")
    _, table = tab.download("Download the table")
    tab.upload("mine.toml", table.replace(b"9D = 5.2,", b'9D = "far",'))
    expect(tab.page.get_by_role("alert")).to_contain_text("ground row 3, km, 9D")
    tab.upload("mine.toml", table.replace(b"9D = 5.2,", b"9D = 5.75,"))
    expect(tab.legend).to_contain_text("5.75 km")
    expect(tab.legend).to_contain_text("house rules")


def test_a_name_in_house_rules_is_never_markdown(tab):
    tab.show("Weapon")
    tab.press("House rules")
    _, table = tab.download("Download the table")
    tab.upload("mine.toml", table.replace(b"standard missile", b"![x](y.png) *z*"))
    tab.press("Presets")
    expect(tab.page.get_by_role("menuitem", name="![x](y.png) *z*")).to_be_attached()


def test_the_party_keeps_its_distance_when_the_town_is_typed_afterwards(tab):
    tab.fill("Add a token at", "4.5 km")
    tab.fill("Ground zero", "Chicago")
    expect(card(tab)).to_contain_text("4.5 km")


def test_a_refused_yield_is_kept_for_the_rulebook_that_covers_it(tab):
    tab.fill("Yield", "200 lb")
    expect(tab.page.get_by_role("alert")).to_contain_text("GURPS explosives rules cover it")
    tab.choose("Rulebook", "GURPS explosives")
    expect(tab.legend).to_contain_text("200 lb charge")
    expect(tab.page.get_by_role("alert")).to_have_count(0)


def test_eight_verdicts_fit_on_the_screen(visit):
    tab = visit().open(DEPOT)
    for tenths in range(14, 30, 2):
        tab.fill("Add a token at", f"{tenths / 10} mi")
    expect(card(tab, 3)).to_contain_text("Person 4 2 mi")
    expect(card(tab, 7)).to_be_in_viewport(ratio=1)
    expect(card(tab, 0)).to_be_in_viewport(ratio=1)


def test_a_person_is_dragged_into_a_vehicle_and_out_again(tab):
    def middle(name):
        box = tab.inside.locator(f'.token-pin[aria-label="{name}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    tab.choose("Kind", "APC")
    tab.fill("Add a token at", "5 km")
    tab.choose("Kind", "person")
    tab.fill("Add a token at", "4.5 km")
    x, y = middle("APC 1")
    tab.drag(middle("Person 1"), (x + 4, y))
    expect(card(tab, 1)).to_have_text("Person 1 in APC 1 Unharmed")
    tab.drag(middle("Person 1"), tab.pixel(48.858 + 6 / 111.2, 2.294))
    expect(card(tab, 1)).to_contain_text("Person 1 6 km 6 to 36 damage")


def test_a_dose_for_a_token_in_a_suit_that_house_rules_add(tab):
    tab.show("Weapon")
    tab.press("House rules")
    _, table = tab.download("Download the table")
    tab.upload("mine.toml", table.replace(b"suits.", b'suits."lead coat" = { 7 = 4.0 }\nsuits.', 1))
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("Traveller has house rules.")
    tab.show("Party")
    tab.fill("Add a token at", "90 km")
    tab.press("Edit")
    tab.choose("Suit", "lead coat 7")
    tab.press("Done")
    tab.press("A dose from another source")
    tab.page.get_by_role("checkbox", name="Person 1").check()
    tab.idle().field("Rads").fill("1000")
    tab.press("Give the dose")
    expect(card(tab)).to_contain_text("250 rads")
