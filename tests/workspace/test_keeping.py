"""No work is lost."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from blastmap.scenario.document import to_document
from blastmap.workspace.examples import examples
from blastmap.workspace.store import Store
from tests.samples import as_version_1, image
from tests.workspace.pages import BROWSER, Computer

RELEASED = Path(__file__).parents[1] / "fixtures" / "released-1"
FORTY = "\n".join(["lat,lon,yield", *(f"{n},2,5 kt" for n in range(40))]).encode()


def damage(store, statement):
    store.close()
    with closing(sqlite3.connect(store.path)) as sql, sql:
        sql.execute(statement)


def test_a_second_tab_replaces_the_strikes_and_undo_outlives_a_restart(computer):
    first = computer.open()
    imported = first.drop("forty.csv", FORTY, "instead")
    computer.open().drop("one.csv", b"lat,lon,yield\n1,2,3 kt", "instead")
    assert len(first.scenario.strikes) == 1
    assert computer.restart().open().do("undo") == imported
    assert len(computer.restart().open().do("redo").strikes) == 1


def test_undo_goes_back_a_hundred_changes_and_leaves_the_units(computer, page):
    for kt in range(1, 121):
        page.do("set-yield", value=f"{kt} kt")
    page.do("set-showing", name="units", value="imperial")
    page = computer.restart().open()
    for _ in range(120):
        page.do("undo")
    assert (page.strike.yield_, page.scenario.units) == ("20 kt", "imperial")


def test_an_action_that_is_sent_again_does_nothing_even_after_a_restart(computer, page):
    request = page.request("place-token", value="1 km")
    page.tab.receive([request, request])
    again = computer.restart().open(page.tab.address)
    again.tab.receive([request])
    assert len(again.scenario.tokens) == 1


def test_one_named_strike_keeps_its_square_and_grid(computer):
    page = computer.open("world=flat&rules=gurps-conventional&yield=1lb")
    page.do("rename-scenario", value="The cellar")
    page.do("set-square", value="2 yd")
    kept = page.do("set-grid", value="hex rows")
    computer.open("at=1,1").do("set-yield", value="2 kt")
    assert computer.restart().open(page.tab.address).scenario == kept


def test_undoing_an_example_makes_the_earlier_work_current_again(computer, page):
    mine = page.do("place-token", value="1 km")
    page.do("open-example", value=next(iter(examples())))
    assert computer.restart().open().do("undo") == mine
    assert computer.restart().open().scenario == mine


def test_a_link_that_is_only_looked_at_does_not_displace_the_work(computer, page):
    mine = page.do("place-token", value="1 km")
    computer.open("at=1,1&yield=3kt")
    assert computer.open().scenario == mine
    assert computer.open(page.tab.address | {"yield": "7 kt"}).scenario.tokens == ()


def test_only_untouched_links_are_pruned(computer):
    looked_at = computer.open("at=0,0&yield=1+kt")
    for number in range(40):
        computer.open(f"at=1,{number}").do("set-yield", value="2 kt")
        computer.open(f"at=2,{number}")
    assert len(computer.work) == 40
    assert len(computer.library.headers()) == 70
    looked_at.do("set-yield", value="9 kt")
    assert computer.restart().open().do("undo").strike.yield_ == "1 kt"


def test_a_full_store_says_so_and_takes_the_work_once_there_is_room(tmp_path):
    with closing(Store(tmp_path, most_bytes=700_000)) as store:
        computer, padded = Computer(store), lambda: image(30, 30) + os.urandom(300_000)
        old, new = computer.open("at=1,1"), computer.open("at=2,2")
        old.drop("a.png", padded())
        new.drop("b.png", padded())
        assert "is full" in new.attempt("place-token", value="1 m")[0]
        assert len(computer.work) == 2
        kept = new.do("delete-campaign", campaign=old.tab.campaign.header.id)
        assert old.scenario == kept
        assert computer.restart().open().scenario == kept


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE steps SET body = substr(body, 1, 40) || x'00' || substr(body, 42)",
        "UPDATE parts SET content = content || ' '",
        "UPDATE campaigns SET header = 'x' || header",
    ],
    ids=["step", "picture", "header"],
)
def test_damage_is_reported_and_left_alone(computer, page, statement):
    page.drop("yard.png", image(30, 30))
    damage(computer.store, statement)
    again = computer.restart().open(page.tab.address)
    assert "left alone" in again.faults[0]
    assert "damaged" in again.faults[0]
    again.do("set-yield", value="2 kt")
    assert len(computer.work) == 2
    computer.store.close()
    with closing(sqlite3.connect(computer.store.path)) as sql:
        assert sql.execute("SELECT count(*) FROM parts").fetchone() == (2,)


def test_a_file_that_is_no_database_is_left_alone_and_the_page_works(computer):
    computer.store.path.write_bytes(b"not a database" * 100)
    page = computer.open()
    assert "not being kept" in page.attempt("set-yield", value="2 kt")[0]
    page.attempt("undo")
    assert page.strike.yield_ == "1 Mt"
    assert computer.store.path.read_bytes() == b"not a database" * 100


def test_two_servers_build_on_each_others_changes(computer, page, tmp_path):
    page.do("place-token", value="1 km")
    with closing(Store(tmp_path)) as store:
        Computer(store).open().do("place-token", value="2 km")
    assert len(page.do("place-token", value="3 km").tokens) == 3


def test_the_players_switch_is_kept_and_names_the_file(computer, page):
    page.do("place-token", value="1 km")
    page.do("set-for-players", value=True)
    page = computer.restart().open()
    page.do("download", extension=".json")
    page.do("download", extension=".json", is_whole=True)
    files = {name: json.loads(b"".join(chunks()))["tokens"] for name, chunks in page.tab.files}
    assert {name: len(tokens) for name, tokens in files.items()} == {
        "blastmap-players.json": 0,
        "blastmap.json": 1,
    }


@pytest.fixture
def drafts(tmp_path):
    shutil.copytree(RELEASED / "drafts", tmp_path / "drafts")
    listed = json.loads((RELEASED / "drafts.json").read_bytes())
    for age, draft in enumerate(listed):
        os.utime(tmp_path / "drafts" / draft["file"], (1e9 + age, 1e9 + age))
    return listed


def test_released_drafts_open_whole_and_are_taken_in_once(computer, drafts):
    def shown(page):
        return as_version_1(to_document(page.scenario))

    page = computer.open()
    assert shown(page) == drafts[-1]["scenario"]
    opened = []
    for header in computer.work:
        page.do("reopen", campaign=header.id)
        opened.append(shown(page))
    assert opened == [draft["scenario"] for draft in reversed(drafts)]
    for draft in drafts[2:]:
        assert shown(computer.open(draft["address"])) == draft["scenario"]
    page.do("delete-campaign", campaign=computer.work[0].id)
    computer.restart().open()
    assert len(computer.work) == 3


def test_a_damaged_draft_is_reported_and_opens_once_it_is_mended(computer, drafts, tmp_path):
    path = tmp_path / "drafts" / drafts[2]["file"]
    whole, files = path.read_bytes(), set((tmp_path / "drafts" / BROWSER).iterdir())
    path.write_bytes(b"x" + whole[1:])
    assert path.name in computer.open().faults[0]
    assert set(path.parent.iterdir()) == files
    path.write_bytes(whole)
    assert computer.open(drafts[2]["address"]).scenario.picture
