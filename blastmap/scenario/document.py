"""A scenario as plain data under a format and a version, and back."""

from typing import Any

from blastmap.errors import BlastmapError, quoted
from blastmap.scenario.campaign import FORMAT, VERSION, Scenario


def to_document(scenario: Scenario, without: set[str] | None = None) -> dict[str, Any]:
    fields = scenario.model_dump(mode="json", exclude_none=True, exclude=without)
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
    return Scenario.read({k: v for k, v in document.items() if k not in ("format", "version")})
