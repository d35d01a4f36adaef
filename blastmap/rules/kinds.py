"""What a token can be. Each rulebook's table gives these kinds their starting traits."""

from typing import Literal

from blastmap.errors import BlastmapError, either, quoted

Category = Literal["person", "vehicle", "building"]
CATEGORIES: tuple[Category, ...] = ("person", "vehicle", "building")

KINDS: dict[str, Category] = {
    "person": "person",
    "soldier": "person",
    "vacc suit": "person",
    "battle dress": "person",
    "vehicle": "vehicle",
    "jeep": "vehicle",
    "truck": "vehicle",
    "APC": "vehicle",
    "tank": "vehicle",
    "air/raft": "vehicle",
    "starship": "vehicle",
    "building": "building",
    "frame house": "building",
    "bunker": "building",
}
ENCLOSED = ("APC", "tank", "starship", "bunker")
# House tables from before these kinds have no presets for them, and take the shipped ones.
LATER_KINDS = ("tank", "air/raft", "starship", "bunker")
_SPELLINGS = {"".join(filter(str.isalpha, kind.lower())): kind for kind in KINDS}


def known_kind(text: str) -> str | None:
    return text if text in KINDS else _SPELLINGS.get("".join(filter(str.isalnum, text.lower())))


def parse_kind(text: str) -> str:
    kind = known_kind(text)
    if kind is None:
        raise BlastmapError(f"{quoted(text)} is not a kind of token. Use {either(KINDS)}.")
    return kind
