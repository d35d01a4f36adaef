import gc
import json

import pytest

from blastmap import BlastmapError, Scenario, Strike
from blastmap.ui.blobs import find_blob
from blastmap.ui.desk import Desk
from blastmap.ui.line import Line


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("BLASTMAP_HOME", str(tmp_path))


def campaign(count):
    return Scenario(
        strikes=[Strike(at=(0, number / 100), yield_="1 Mt") for number in range(count)]
    )


def connected(count):
    line, scenes = Line(Desk("a", campaign(count))), []
    line.connect(lambda text: scenes.append(json.loads(text)))
    return line, scenes


def test_moving_one_strike_of_many_sends_only_that_one():
    line, scenes = connected(100)
    line.receive([{"number": 1, "type": "drag-strike", "index": 40, "at": [5, 6]}])
    assert scenes[1]["still"] == scenes[0]["still"]
    assert [(blast["number"], blast["at"]) for blast in scenes[1]["live"]["blasts"]] == [
        (40, [5, 6])
    ]


def test_a_repeated_action_is_carried_out_once():
    line, scenes = connected(1)
    first, second = ({"number": number, "type": "token", "at": [number, 0]} for number in (1, 2))
    line.receive([first])
    line.receive([first, second])
    assert [token["at"] for token in scenes[-1]["tokens"]] == [[1, 0], [2, 0]]


def test_a_blob_goes_with_its_session():
    line, scenes = connected(100)
    key = scenes[0]["still"].removeprefix("blobs/")
    assert len(json.loads(find_blob(key).content)["blasts"]) == 100
    del line
    gc.collect()
    assert find_blob(key) is None


def test_too_many_strikes_for_the_page_change_nothing():
    desk = Desk("a", campaign(1))
    with pytest.raises(BlastmapError, match="2,000 strikes"):
        desk.open(campaign(2001))
    assert len(desk.scenario.strikes) == 1
