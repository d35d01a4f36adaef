"""The scenario file: readable, versioned JSON that carries everything."""

from collections.abc import Iterator
from typing import Any

import orjson

from blastmap import limits
from blastmap.errors import BlastmapError, quoted
from blastmap.scenario import FORMAT, VERSION, Scenario

_LISTS = ("strikes", "tokens", "backdrop")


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


def write_scenario(scenario: Scenario) -> Iterator[bytes]:
    """A line for each key, strike and token, so that the file reads and compares well."""
    lines = []
    for key, value in to_document(scenario).items():
        text = orjson.dumps(value)
        if key in _LISTS and value:
            text = b"[\n    %s\n  ]" % b",\n    ".join(map(orjson.dumps, value))
        lines.append(b'  "%s": %s' % (key.encode(), text))
    content = b"{\n%s\n}\n" % b",\n".join(lines)
    # A file that could not be opened again is worse than none.
    limits.FILE_MB.check(len(content) / limits.MB)
    yield content
