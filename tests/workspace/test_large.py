"""Campaigns at the page's limits."""

import sqlite3
from contextlib import closing

import orjson
import pytest
from starlette.requests import Request

from blastmap.server.attachments import FOR_THE_GM
from blastmap.server.channel import Channel
from blastmap.workspace.store import Store
from blastmap.writers.exports import WRITERS
from tests.workspace.pages import Computer


def opened(computer, **parts):
    page = computer.open()
    plain = {"format": "blastmap-scenario", "version": 2, "strikes": [{"yield": "1 kt"}]}
    page.drop("large.json", orjson.dumps(plain | parts))
    return page


def bytes_kept(store):
    with closing(sqlite3.connect(store.path)) as sql:
        return sql.execute("SELECT sum(length(content)) FROM parts").fetchone()[0]


@pytest.mark.parametrize(
    ("key", "item", "action", "fields"),
    [
        ("log", lambda n: {"text": f"Entry {n}"}, "add-note", {"value": "Dawn"}),
        ("walls", lambda n: {"path": [(n, 5), (n, 9)]}, "add-wall", {"side": [(0, 7), (-9, 7)]}),
        (
            "places",
            lambda n: {"id": str(n), "form": "point", "path": [(n, 0)]},
            "set-place-field",
            {"place": "700", "name": "name", "value": "Mill"},
        ),
    ],
)
def test_a_small_change_to_a_long_list_stores_little(tmp_path, key, item, action, fields):
    computer = Computer(Store(tmp_path))
    page = opened(computer, world="flat", **{key: list(map(item, range(12_100)))})
    before, size = page.scenario, bytes_kept(computer.store)
    after = page.do(action, **fields)
    assert getattr(after, key) != getattr(before, key)
    assert size < bytes_kept(computer.store) < 1.1 * size
    assert page.do("undo") == before
    assert page.do("redo") == after
    page = computer.restart().open()
    assert page.scenario == after
    assert page.do("undo") == before
    computer.store.close()


@pytest.mark.parametrize("extension", WRITERS)
def test_each_export_of_2000_strikes_on_2000_tokens_is_made_or_says_why(tmp_path, extension):
    computer, sent = Computer(Store(tmp_path)), []
    spots = [(n % 50 / 1000, n // 50 / 1000) for n in range(2000)]
    strikes = [{"at": at, "yield": "1 Mt"} for at in (*spots[1:], (20, 20))]
    page = opened(computer, strikes=strikes, tokens=[{"at": at} for at in spots])
    channel = Channel(page.tab)
    channel.connect(sent.append, {})
    said = page.attempt("download", extension=extension)
    for file in orjson.loads(sent[-1])["files"]:
        key = file["url"].removeprefix("attachments/")
        response = FOR_THE_GM.serve(Request({"type": "http", "path_params": {"key": key}}))
        assert response.body
        said += [response.body.decode()] if response.status_code != 200 else []
    assert said or orjson.loads(sent[-1])["files"]
    pairs = "The limit is 2,000,000 pairs"
    why = {".csv": pairs, ".md": pairs, ".dd2vtt": "flat"}.get(extension)
    assert [why in each for each in said] == [True] if why else not said
    computer.store.close()
