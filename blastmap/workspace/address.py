"""The page's address: a link to the selected strike, and a word that names the campaign."""

import zlib
from collections.abc import Mapping

from blastmap.scenario import Scenario
from blastmap.writers.links import to_link

DRAFT_WORD = "draft"


def address_of(campaign_id: str, scenario: Scenario) -> dict[str, str]:
    link = to_link(scenario)
    return link | {DRAFT_WORD: _mark(campaign_id, link)}


def link_in(address: Mapping[str, str]) -> dict[str, str]:
    return {word: value for word, value in address.items() if word != DRAFT_WORD}


def names(address: Mapping[str, str], campaign_id: str) -> bool:
    return address.get(DRAFT_WORD) == _mark(campaign_id, link_in(address))


def selected_in(address: Mapping[str, str], scenario: Scenario) -> str | None:
    """The id of the strike that an address links to."""
    link = link_in(address)
    namesakes = (s for s in scenario.strikes if s.name == link.get("name", "Strike 1"))
    for strike in (scenario.strike, *namesakes):
        if to_link(scenario.selecting(strike.id)) == link:
            return strike.id
    return scenario.strike.id


def _mark(campaign_id: str, link: Mapping[str, str]) -> str:
    """Tied to one link, so that an address that was edited by hand means what it says."""
    return f"{campaign_id[:8]}{zlib.crc32(repr(sorted(link.items())).encode()):08x}"
