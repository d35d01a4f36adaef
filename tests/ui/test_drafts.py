import io
import json

import pytest
from PIL import Image

from blastmap.scenario import Picture, edits
from blastmap.ui import drafts
from blastmap.ui.arrival import arrive, first_scenario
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
    desk.edit(edits.change_strike, yield_="2 Mt")
    desk.keep()
    assert entry.path.read_bytes() == newer


def test_an_unwritable_folder_is_reported_and_the_work_goes_on(home):
    (home / "drafts").write_text("a file in the folder's place")
    desk = Desk("a", first_scenario())
    desk.edit(edits.change_strike, yield_="2 Mt")
    desk.keep()
    assert "not being kept" in desk.notice
    assert desk.scenario.strike.yield_ == "2 Mt"
