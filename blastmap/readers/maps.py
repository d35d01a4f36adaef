"""A battle map of any kind, from its path."""

from pathlib import Path

from blastmap.errors import BlastmapError, located, quoted
from blastmap.files import reading
from blastmap.readers.battle.plain import read_plain
from blastmap.readers.battle.tracing import BattleMap
from blastmap.readers.opened import Opened
from blastmap.readers.opening import open_content
from blastmap.scenario import Scenario

_ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
_NOT_A_MAP = "This is not a map. Give a picture, a Universal VTT file or a Foundry scene."


def read_map(path: Path, stage: Scenario) -> tuple[BattleMap, list[Path]]:
    """The map, and the files that it came from."""
    opened = _open(path, stage)
    if opened.battle_map:
        return opened.battle_map, [path]
    if opened.picture:
        return read_plain(path.name, opened.picture), [path]
    with located(str(path)):
        if not opened.scene:
            raise BlastmapError(_NOT_A_MAP)
        beside = _picture_beside(path, opened.scene.picture_name)
        if not (picture := _open(beside, stage).picture):
            raise BlastmapError(f"{beside} is not a PNG, JPEG or WebP image.")
        return opened.scene.on(picture), [path, beside]


def _open(path: Path, stage: Scenario) -> Opened:
    with reading(path) as file:
        return open_content(file, stage)


def _picture_beside(scene: Path, name: str) -> Path:
    """The one that it names, in any format, or else one named like the scene's own file."""
    stems = filter(None, [name.rpartition(".")[0], scene.stem])
    wanted = [name] * name.lower().endswith(_ENDINGS)
    wanted += (stem + ending for stem in stems for ending in _ENDINGS)
    try:
        files = {file.name.lower(): file for file in scene.parent.iterdir()}
    except OSError:
        files = {}
    if found := next((files[each.lower()] for each in wanted if each.lower() in files), None):
        return found
    raise BlastmapError(
        f"A Foundry scene has no picture in it. Put {quoted(wanted[0])} in the same folder."
    )
