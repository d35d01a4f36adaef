"""Files that are opened as one: a Foundry scene and its picture, or a party of characters."""

from collections.abc import Sequence

from blastmap.errors import BlastmapError
from blastmap.readers.opened import Opened
from blastmap.scenario import Scenario
from blastmap.scenario.party import around_the_strike


def go_together(files: Sequence[Opened]) -> bool:
    is_a_pair = len(files) == 2 and any(f.scene for f in files) and any(f.picture for f in files)
    return is_a_pair or all(file.is_character for file in files)


def together(files: Sequence[Opened], stage: Scenario) -> Opened:
    if not go_together(files):
        if len(files) == 1:
            return files[0]
        raise BlastmapError(
            "Only characters, or a Foundry scene and its picture, open together. Drop these one at "
            "a time."
        )
    scene = next((file.scene for file in files if file.scene), None)
    picture = next((file.picture for file in files if file.picture), None)
    if scene and picture:
        return Opened(battle_map=scene.on(picture))
    tokens = around_the_strike(stage, [token for file in files for token in file.tokens])
    notes = [note for file in files for note in file.notes]
    return Opened(tokens=tuple(tokens), notes=notes, is_character=True)
