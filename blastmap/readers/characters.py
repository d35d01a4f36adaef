"""A token from a GURPS Character Sheet file (.gcs)."""

import re
from typing import Any

from blastmap.errors import BlastmapError, located, quoted
from blastmap.readers.gcs import ALL, Sheet
from blastmap.readers.opened import Opened
from blastmap.rules.fields import Value
from blastmap.rules.gurps.characters import Figures, unused_by
from blastmap.scenario import Scenario, Token
from blastmap.scenario.portraits import Portrait, parse_portrait
from blastmap.scenario.text import LONGEST_NAME, one_line
from blastmap.units import parse_weight

NEWEST_VERSION = 5
STONE_LB = 14
_SHEET_KEYS = {"profile", "total_points"}
_LIST_KEYS = {"rows", "traits", "advantages", "skills", "spells", "equipment"}


def is_character(document: dict[str, Any]) -> bool:
    """Whether it is from GCS. Its templates and libraries count, so as to be refused by name."""
    is_marked = "version" in document and "format" not in document
    is_geojson = document.keys() & {"features", "geometry"}
    return is_marked and not is_geojson and bool(document.keys() & (_SHEET_KEYS | _LIST_KEYS))


def read_character(document: dict[str, Any], stage: Scenario) -> Opened:
    """It stands at the selected strike."""
    if not document.keys() & _SHEET_KEYS:
        raise BlastmapError(
            f"This is a GCS {'library' if 'rows' in document else 'template'}, not a character. "
            "Put it on a character sheet in GCS, and open the .gcs file that that saves."
        )
    with located("This character sheet is damaged"):
        sheet = Sheet.read(document)
    if not sheet.attributes and sheet.ST is None:
        raise BlastmapError("This character sheet has no attributes. Save it again from GCS.")
    notes = list[str]()
    if type(version := document.get("version")) is int and version > NEWEST_VERSION:
        notes.append(f"The sheet is version {version}, and was read as version {NEWEST_VERSION}.")
    name = one_line(sheet.profile.name)[:LONGEST_NAME] or "Token 1"
    token = Token.read({
        "name": name,
        "at": stage.strike.at,
        "follows": stage.strike.id,
        "traits": _figures(sheet, notes) | _weight(sheet.profile.weight, notes),
        "picture": _portrait(sheet.profile.portrait, notes),
    })  # fmt: skip
    notes += unused_by(stage.rulebooks[stage.strike.rules])
    return Opened(tokens=(token,), notes=[f"{quoted(name)}: {note}" for note in notes])


def _figures(sheet: Sheet, notes: list[str]) -> dict[str, Value]:
    size = sheet.profile.size + sheet.bonus("sm")
    figures = Figures(sheet.score("hp"), sheet.score("ht"), _dr(sheet, notes), size)
    hp, ht = sheet.attribute("hp"), sheet.attribute("ht")
    if not (hp and ht):
        notes.append("The sheet lacks HP or HT, so HP is taken to be ST, or HT to be 10.")
    elif hp.calc.value is None:
        notes.append("The sheet holds no totals, so HP, HT and DR were added up from its traits.")
    if hp and hp.damage > 0:
        notes.append(f"The sheet has {hp.damage:g} HP of injury. The token starts unhurt.")
    return figures.as_traits(notes)


def _dr(sheet: Sheet, notes: list[str]) -> float:
    part = sheet.trunk
    if not part.is_torso:
        notes.append(f"There is no torso, so DR is that of {quoted(part.table_name or part.id)}.")
    sums = sheet.dr(part)
    usual = sums.get(ALL, 0)
    others = [f"{usual + n:g} against {quoted(k)}" for k, n in sums.items() if n and k != ALL]
    if others:
        notes.append(f"DR is {usual:g} against everything. The sheet has {', '.join(others[:5])}.")
    return usual


def _weight(text: str, notes: list[str]) -> dict[str, Value]:
    """GCS also writes # for a pound and tn for a ton, and takes a bare number as pounds."""
    weight = re.sub(r"(?<=\d) ?#?$", " lb", re.sub(r"tn$", "ton", text.strip()[:100]))
    if stones := re.fullmatch(r"(\d+(?:\.\d+)?) ?st(?:ones?)?(?: (\d+) ?lbs?)?", weight):
        weight = f"{float(stones[1]) * STONE_LB + int(stones[2] or 0):g} lb"
    try:
        parse_weight(weight)
    except BlastmapError:
        lacks = f"{quoted(text)} is not a weight" if text else "The sheet gives no weight"
        notes.append(f"{lacks}, so the token has a person's.")
        return {}
    return {"weight": weight}


def _portrait(text: str, notes: list[str]) -> Portrait | None:
    try:
        return parse_portrait("".join(text.split())) if text else None
    except BlastmapError as error:
        notes.append(f"The portrait was left out. {str(error).removeprefix('content: ')}")
        return None
