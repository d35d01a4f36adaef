import json

import pytest

import blastmap
from blastmap import BlastmapError
from tests.sheets import sheet

CHARGE = {"rules": "gurps-conventional", "yield_": "5 lb"}


@pytest.fixture
def party(tmp_path):
    for name in ("Ash", "Bo"):
        (tmp_path / f"{name}.gcs").write_text(json.dumps(sheet(name=name)))
    return [tmp_path / "Ash.gcs", tmp_path / "Bo.gcs"]


def distances(**words):
    scenario = blastmap.effects(**CHARGE, **words).scenario
    assert all(token.traits["hp"] == 14 for token in scenario.tokens)
    return [round(scenario.surface.between((0, 0), token.at)[1], 3) for token in scenario.tokens]


def test_characters_stand_at_the_distances(party):
    assert distances(character=party[0], distance=4) == [4]
    assert distances(character=party[0], distance=[4, 9]) == [4, 9]
    assert distances(character=party, distance=[4, 9]) == [4, 9]
    assert distances(character=party, distance=4) == [4, 4]
    with pytest.raises(BlastmapError, match="2 characters and 3 distances"):
        distances(character=party, distance=[1, 2, 3])


def test_without_a_distance_each_has_a_spot_of_its_own(party):
    tokens = blastmap.effects(**CHARGE, character=party * 6).scenario.tokens
    assert len({token.at for token in tokens} - {(0, 0)}) == 12


def test_another_kind_of_file_is_no_character(tmp_path):
    (path := tmp_path / "a.gcs").write_text("name,distance\nAsh,3 m")
    with pytest.raises(BlastmapError, match="not a character"):
        blastmap.effects(**CHARGE, character=path)
