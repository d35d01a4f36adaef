"""Opening a file by what is in it, whatever it is called."""

import io
import re
from collections.abc import Mapping
from typing import Any, BinaryIO

from blastmap.errors import BlastmapError
from blastmap.files import PICTURE, decode
from blastmap.readers import archives
from blastmap.readers.battle.foundry import is_scene, read_scene
from blastmap.readers.battle.uvtt import is_uvtt, read_uvtt
from blastmap.readers.characters import is_character, read_character
from blastmap.readers.features import read_features
from blastmap.readers.jsontext import parse_json
from blastmap.readers.kml import parse_kml
from blastmap.readers.opened import Opened
from blastmap.readers.rings import without_rings
from blastmap.readers.sectors import read_sector
from blastmap.readers.tables import Holds, read_table, split_text
from blastmap.readers.tables.workbooks import OLD_EXCEL, read_workbook
from blastmap.rules import read_house_table
from blastmap.scenario import Picture, Scenario
from blastmap.scenario.document import from_document

# A table may start with a bracket too, as in "[Draft] Week three". JSON under a comment or a code
# fence is not valid, but is refused as JSON.
_JSON = re.compile(r'(\s*+(//|```).*+){0,50}\s*+(\{|\[\s*[\[\]{"])')
_XML = re.compile(r"\s*+<([?!]|(\w+:)?(kml|html|svg|gpx)\b)", re.IGNORECASE)
_HOUSE_RULES = re.compile(r"""(^|\r)[ \t]*+["']?(rulebook|credit)["']?[ \t]*+=""", re.MULTILINE)
_NOT_TEXT = re.compile(r"%PDF|GIF8[79]a|\{\\rtf|([^\0]{0,200}\0){3}")
_UNKNOWN = (
    "blastmap cannot open this kind of file. It opens its own scenarios and house rules, tables "
    "(CSV, xlsx, xls, ods), GeoJSON, KML, KMZ, pictures (PNG, JPEG, WebP), battle maps "
    "(Universal VTT, Foundry) and GCS characters."
)


class MaybeMisreadError(BlastmapError):
    """A fault in a file whose encoding was assumed."""


def open_content(
    content: bytes | BinaryIO,
    stage: Scenario,
    holds: Holds | None = None,
    overrides: Mapping[str, Any] | None = None,
    encoding: str | None = None,
) -> Opened:
    """Pieces and shapes are read for the stage's world."""
    content = without_rings(io.BytesIO(content) if isinstance(content, bytes) else content)
    if PICTURE.match(content):
        return Opened(picture=Picture.read({"content": content}))
    if content.startswith(archives.ZIP) and (kml := archives.kml_in(content)) is not None:
        content = kml
    elif content.startswith((archives.ZIP, OLD_EXCEL)):
        sheets, notes = read_workbook(content)
        return read_table(sheets, stage, holds, overrides).noting(*notes)
    text, notes = decode(content, encoding)
    if _NOT_TEXT.match(text):
        raise BlastmapError(_UNKNOWN)
    try:
        opened = _open_text(text, stage, holds, overrides)
    except BlastmapError as error:
        raise MaybeMisreadError("\n".join([str(error), *notes])) if notes else error from None
    return opened.noting(*notes)._replace(is_assumed=bool(notes))


def _open_text(
    text: str, stage: Scenario, holds: Holds | None, overrides: Mapping[str, Any] | None
) -> Opened:
    if not text.strip():
        raise BlastmapError("This file is empty.")
    if _XML.match(text):
        if not re.search(r"<(\w{1,20}:)?(kml|Placemark)\b", text):
            raise BlastmapError(_UNKNOWN)
        document, notes = parse_kml(text)
        return read_features(document, stage).noting(*notes)
    if _JSON.match(text):
        return _open_json(parse_json(text), stage)
    if _HOUSE_RULES.search(text):
        return Opened(house_rules=read_house_table(text))
    if sector := read_sector(text):
        return Opened(worlds=sector[0], notes=sector[1])
    return read_table(split_text(text), stage, holds, overrides)


def _open_json(document: dict[str, Any], stage: Scenario) -> Opened:
    if is_character(document):
        return read_character(document, stage)._replace(is_character=True)
    if is_uvtt(document):
        return Opened(battle_map=read_uvtt(document))
    if is_scene(document):
        return Opened(scene=read_scene(document))
    if "type" not in document and ("format" in document or "strikes" in document):
        return Opened(from_document(document))
    return read_features(document, stage)
