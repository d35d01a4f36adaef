"""Which town a typed name means."""

import re
from functools import lru_cache

from blastmap.errors import BlastmapError, quoted
from blastmap.geometry import gazetteer
from blastmap.geometry.gazetteer import Town, fold
from blastmap.geometry.worlds import Position

# A town's other name wins over a namesake's own only if the town is this much larger.
OWN_NAME_WEIGHT = 20
# A town this much larger than a namesake is taken to be the one meant.
OVERSHADOWS = 10
LONGEST_TEXT = 200
# What programs and people write for a missing value. Several are also the names of towns.
_MISSING = re.compile(
    r"(?:(?:nan|nat|na|n a|nd|n d|null|nil|none|no|yes|true|false|inf|undefined|unknown|missing"
    r"|empty|blank|error|ref|value|name|tba|tbc|tbd|todo|x+)(?: |$))+"
)


class UnknownTownError(BlastmapError):
    """Its one argument is the name. The search for a likely spelling waits until it is read."""

    @property
    def fault(self) -> str:
        return f"{quoted(self.args[0])} is neither coordinates nor a known town."

    def __str__(self) -> str:
        return f"{self.fault} {_remedy(self.args[0])}"


@lru_cache(maxsize=1024)
def find_towns(text: str) -> list[Town]:
    """The towns of a name, likeliest first, within any region or country that follows it."""
    folded = fold(text[:LONGEST_TEXT])
    if _MISSING.fullmatch(folded):
        raise BlastmapError(
            f"{quoted(text)} stands for a missing value. Give a place, or for a town of that name "
            "add its country."
        )
    words = folded.split()
    for cut in range(len(words), 0, -1):
        name, areas = " ".join(words[:cut]), " ".join(words[cut:])
        towns = [town for town in gazetteer.named(name) if _lies_in(town, areas)]
        if len(towns) > 1:
            titled = [town for town in towns if town.title == text.strip()]
            return titled or sorted(towns, key=lambda t: _likelihood(t, name, areas), reverse=True)
        if towns:
            return towns
    raise UnknownTownError(text)


def rivals_of(text: str) -> list[str]:
    """The titles of the towns that a name could well mean, other than the likeliest."""
    first, *others = find_towns(text)
    if not others:
        return []
    titles = (town.title for town in others if town.population * OVERSHADOWS > first.population)
    return [title for title in dict.fromkeys(titles) if title != first.title]


def positions_of(title: str) -> list[Position]:
    """Where the towns with exactly this title are."""
    try:
        return [town.at for town in find_towns(title) if town.title == title]
    except BlastmapError:
        return []


def _lies_in(town: Town, areas: str) -> bool:
    """Whether the words are names of its region and country, one after another."""
    if not areas or areas in town.country or areas in town.region:
        return True
    return any(
        _lies_in(town, areas[len(area) + 1 :])
        for area in town.region | town.country
        if areas.startswith(f"{area} ")
    )


def _likelihood(town: Town, name: str, areas: str) -> tuple[bool, int]:
    # "Richmond, CA" is in California, though Canada's is larger.
    is_in_state = "usa" in town.country and areas in town.region
    return is_in_state, town.population * (OWN_NAME_WEIGHT if town.name == name else 1)


def _remedy(text: str) -> str:
    name, _, areas = map(fold, text[:LONGEST_TEXT].partition(","))
    if towns := _spelt_like(name):
        meant = next((t for t in towns if _lies_in(t, areas)), towns[0])
        return f"Did you mean {meant.title}?"
    return "Write it like 48.858, 2.294, or name a town of 15,000 people or more."


def _spelt_like(name: str) -> list[Town]:
    """The towns that are a slip or two away: the fewest slips first, and then the largest."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = min(2, len(name) // 4)
    close = process.extract(
        name, gazetteer.own_names(), scorer=OSA.distance, score_cutoff=slips, limit=30
    )
    return [gazetteer.town(line) for _, _, line in close]
