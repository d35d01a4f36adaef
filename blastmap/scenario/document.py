"""A scenario as plain data under a format and a version, and back."""

from typing import Any

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry.worlds import FLAT, NAMED, Flat
from blastmap.scenario.campaign import FORMAT, VERSION, Scenario
from blastmap.scenario.layers import without_backdrop

ID_KEYS = ("id", "follows")
"""The keys of a piece that hold an id."""

_ONLY_IN_USE = ("places", "walls", "log", "agenda", "stays")


def to_document(scenario: Scenario, without: set[str] | None = None) -> dict[str, Any]:
    fields = scenario.model_dump(mode="json", exclude_none=True, exclude=without)
    fields = {key: value for key, value in fields.items() if value or key not in _ONLY_IN_USE}
    return {"format": FORMAT, "version": VERSION, **fields}


def from_document(document: dict[str, Any]) -> Scenario:
    if document.get("format") != FORMAT:
        raise BlastmapError(f'This is not a blastmap scenario: its "format" is not "{FORMAT}".')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise BlastmapError(f"version: This should be {VERSION}, not {quoted(version)}.")
    if version > VERSION:
        raise BlastmapError(
            f"This scenario is version {version}, from a newer blastmap; this one reads up to "
            f"version {VERSION}. Upgrade blastmap to open it."
        )
    fields = {key: value for key, value in document.items() if key not in ("format", "version")}
    fields = _version_1_to_2(fields) if version == 1 else fields
    fields = _backdrop_to_places(fields, fields.get("world"))
    if isinstance(known := fields.get("known_worlds"), dict):
        fields["known_worlds"] = {name: _backdrop_to_places(w, name) for name, w in known.items()}
    return Scenario.read(fields)


def _backdrop_to_places(fields: Any, world: object) -> Any:
    """All globes have one plane, and so have all flat maps."""
    if not (isinstance(fields, dict) and "backdrop" in fields):
        return fields
    is_flat = str(world).strip().lower() in (FLAT, Flat.name.lower())
    return without_backdrop(fields, Flat(1) if is_flat else NAMED["earth"])


def _version_1_to_2(fields: dict[str, Any]) -> dict[str, Any]:
    """Version 1 seeded a piece's dice by its name and number, which is the id that it now gets.

    So that it does get that one, any id that another tool has put on it is dropped.
    """

    def bare(piece: Any) -> Any:
        if not isinstance(piece, dict):
            return piece
        return {key: value for key, value in piece.items() if key not in ID_KEYS}

    lists = (key for key in ("strikes", "tokens") if isinstance(fields.get(key), list))
    return fields | {key: list(map(bare, fields[key])) for key in lists}
