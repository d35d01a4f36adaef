import pytest

import blastmap
from blastmap.ui.panels.token_table import apply_edits


def test_sound_cells_are_kept_and_faulty_ones_named():
    scenario = blastmap.effects(rules="gurps", yield_="1 kt", distance=[100, 200, 300]).scenario
    cells = {0: {"name": "Scout", "dr": "lots", "distance": "2 mi"}, 1: {"size": "3", "hp": "12"}}
    record = {"edited_rows": cells, "deleted_rows": [2]}
    edited, faults = apply_edits(scenario, scenario.rulebooks["gurps"], record)
    assert [(token.name, token.traits) for token in edited.tokens] == [
        ("Scout", {}),
        ("Token 2", {"hp": "12"}),
    ]
    assert blastmap.Result(edited).fates[0].distance_m == pytest.approx(3218.688)
    assert [fault.partition(":")[0] for fault in faults] == ["Row 1, dr", "Row 2, size"]
