"""Long tables of names."""

import pytest

import blastmap
from blastmap.geometry import towns


def table(tmp_path, heading, cells):
    path = tmp_path / "strikes.csv"
    path.write_text("\n".join([f"{heading},yield", *(f"{cell},1 kt" for cell in cells)]))
    return path


def test_a_repeated_name_keeps_each_row_s_own_area(tmp_path):
    cells = ["Paris,Texas", "Paris,France", "Paris,", "10 20,Texas"] * 2
    strikes = blastmap.rings(table(tmp_path, "place,state", cells)).scenario.strikes
    assert [round(strike.at[0]) for strike in strikes] == [34, 49, 49, 10] * 2


def test_a_spelling_is_sought_only_for_the_faults_that_are_shown(tmp_path, monkeypatch):
    sought, search = [], towns._spelt_like
    monkeypatch.setattr(towns, "_spelt_like", lambda name: sought.append(name) or search(name))
    with pytest.raises(blastmap.BlastmapError) as caught:
        blastmap.rings(table(tmp_path, "place,country", ["Chicgao,USA"] * 50))
    *shown, rest = str(caught.value).splitlines()
    assert all(line.endswith("Did you mean Chicago, Illinois?") for line in shown)
    assert (len(shown), len(sought)) == (10, 10)
    assert rest.endswith("and 40 more.")
