"""Opening a file by what is in it, whatever it is called."""

import re
from collections.abc import Mapping
from typing import Any

from blastmap import limits
from blastmap.errors import BlastmapError
from blastmap.readers.geojson import Layer, read_layer, read_own
from blastmap.readers.jsontext import parse_json
from blastmap.readers.tables import Holds, Imported, read_table
from blastmap.scenario import Scenario
from blastmap.scenario.document import from_document

# Byte order marks, white space, and the zero bytes of UTF-16.
_BLANKS = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"
# A table may start with a bracket too, as in "[Draft] Week three".
_JSON = re.compile(rb'\{|\[[\[\]{"]')


def open_content(
    content: bytes,
    stage: Scenario,
    holds: Holds | None = None,
    overrides: Mapping[str, Any] | None = None,
    encoding: str | None = None,
) -> Scenario | Layer | Imported:
    """A whole scenario, or a layer or a table's rows to put on the stage's world."""
    limits.FILE_MB.check(len(content) / limits.MB)
    start = content.lstrip(_BLANKS)[:200].translate(None, _BLANKS)
    if not start:
        raise BlastmapError("This file is empty.")
    if start.startswith((b"<?xml", b"<kml", b"<!DOCTYPE")):
        raise BlastmapError("KML, XML and HTML cannot be opened. Export it as GeoJSON or CSV.")
    if not _JSON.match(start):
        return read_table(content, stage, holds, overrides, encoding)
    document = parse_json(content, encoding)
    if "type" not in document and ("format" in document or "strikes" in document):
        return from_document(document)
    return read_own(document, stage) or read_layer(document, stage.surface)
