import io
import json

import pytest
from PIL import Image

from blastmap.scenario import Picture, edits
from blastmap.ui import drafts
from blastmap.ui.arrival import address_of, arrive, first_scenario
from blastmap.ui.desk import Desk
from blastmap.ui.drafts import Draft, list_drafts


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BLASTMAP_HOME", str(tmp_path))
    return tmp_path


def with_picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (40, 30), colour).save(file, "PNG")
    return edits.use_flat_picture(first_scenario(), Picture(content=file.getvalue()))


def test_drafts_are_bounded_and_a_campaign_outlasts_bare_strikes(home):
    campaign = with_picture("red").but(name="Campaign")
    Draft("a").save(campaign)
    for number in range(drafts.MOST_A_BROWSER + 5):
        Draft("a").save(first_scenario().but(name=f"Look {number}"))
    entries = list_drafts("a")
    assert len(entries) == drafts.MOST_A_BROWSER
    (kept,) = (entry for entry in entries if entry.title.startswith("Campaign"))
    assert Draft("a").load(kept) == campaign


def test_all_browsers_together_are_bounded(monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 3)
    for browser in "abcde":
        Draft(browser).save(first_scenario())
    assert len(list_drafts("*")) == 3
    assert list_drafts("e")


def test_a_replaced_picture_is_not_kept(home):
    draft = Draft("a")
    for colour in ("red", "green", "blue"):
        draft.save(with_picture(colour))
    assert len(list(home.rglob("*.scenery"))) == 1
    assert arrive("a", {}).scenario == with_picture("blue")


def test_a_draft_that_cannot_be_opened_is_left_alone():
    Draft("a").save(first_scenario())
    (entry,) = list_drafts("a")
    header, body = entry.path.read_bytes().split(b"\n")
    newer = header + b"\n" + json.dumps(json.loads(body) | {"version": 99}).encode()
    entry.path.write_bytes(newer)
    desk = arrive("a", {})
    assert "newer blastmap" in desk.notice
    desk.edit(edits.change_strike, 0, yield_="2 Mt")
    desk.keep()
    assert entry.path.read_bytes() == newer


def test_an_unwritable_folder_is_reported_and_the_work_goes_on(home):
    (home / "drafts").write_text("a file in the folder's place")
    desk = Desk("a", first_scenario())
    desk.edit(edits.change_strike, 0, yield_="2 Mt")
    desk.keep()
    assert "not being kept" in desk.notice
    assert desk.scenario.strike.yield_ == "2 Mt"


def with_tokens(count):
    desk = arrive("a", {"yield": "1 Mt", "name": "Again"})
    desk.open(first_scenario())
    for _ in range(count):
        desk.edit(edits.add_token_at, "person", "1 km")
    desk.keep()
    return desk


def test_each_tab_refreshes_into_its_own_work_though_their_strikes_are_alike():
    addresses = [address_of(with_tokens(count)) for count in (3, 2, 0)]
    assert [len(arrive("a", address).scenario.tokens) for address in addresses[:2]] == [3, 2]
    assert not arrive("b", addresses[0]).scenario.tokens


def test_an_address_edited_by_hand_means_what_it_says():
    edited = address_of(with_tokens(1)) | {"yield": "5 Mt"}
    assert arrive("a", edited).scenario.strike.yield_ == "5 Mt"


def test_browsing_examples_pushes_out_no_work():
    desk = with_tokens(2)
    for _ in range(drafts.MOST_A_BROWSER + 1):
        desk.open(with_picture("red"))
    assert any("2 tokens" in entry.title for entry in list_drafts("a"))


def test_undo_brings_back_work_that_could_not_be_kept(home):
    (home / "drafts").write_text("a file in the folder's place")
    desk = with_tokens(2)
    desk.open(first_scenario())
    desk.undo()
    assert len(desk.scenario.tokens) == 2


def test_undo_leaves_the_units_alone():
    desk = with_tokens(1)
    desk.adjust(units="imperial")
    desk.undo()
    assert (desk.scenario.tokens, desk.scenario.units) == ((), "imperial")


def test_a_field_changes_the_strike_that_it_was_drawn_for():
    desk = Desk("a", edits.duplicate_strike(first_scenario()))
    edit = desk.strike_editor()
    desk.adjust(selected=0)
    edit(yield_="5 Mt")
    assert [strike.yield_ for strike in desk.scenario.strikes] == ["1 Mt", "5 Mt"]
