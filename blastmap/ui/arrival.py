"""The page's address, and what a tab that opens at one starts with."""

import zlib
from collections.abc import Mapping

from blastmap.errors import BlastmapError
from blastmap.readers.links import from_link
from blastmap.scenario import Scenario, Strike
from blastmap.ui.desk import Desk
from blastmap.ui.drafts import Draft, Entry, list_drafts
from blastmap.writers.links import fits_a_link, to_link

DRAFT_WORD = "draft"

_greeting: list[Scenario] = []
_greeted: set[str] = set()


def first_scenario() -> Scenario:
    """A coast, a bay and many towns give the base map something to show."""
    at, town = (37.77493, -122.41942), "San Francisco, California"
    return Scenario(strikes=(Strike(at=at, town=town, yield_="1 Mt"),))


def greet_with(scenario: Scenario) -> None:
    """Show a scenario from the command line to each browser, the first time that it comes."""
    _greeting[:] = [scenario]


def address_of(desk: Desk) -> dict[str, str]:
    """The strike's link. If there is more than that, it also names the draft, for a refresh."""
    link, entry = to_link(desk.scenario), desk.draft.entry
    return (
        link | {DRAFT_WORD: _mark(entry, link)}
        if entry and not fits_a_link(desk.scenario)
        else link
    )


def arrive(browser: str, address: Mapping[str, str]) -> Desk:
    link = {word: value for word, value in address.items() if word != DRAFT_WORD}
    if _greeting and not link and browser not in _greeted:
        _greeted.add(browser)
        return Desk(browser, _greeting[0], Draft(browser, copy_of=_greeting[0]))
    entries, faults = list_drafts(browser), []
    named = [entry for entry in entries if _mark(entry, link) == address.get(DRAFT_WORD)]
    latest = [entry for entry in entries[:1] if entry.link == link or not link]
    if candidates := named or latest:
        try:
            draft = Draft(browser)
            return Desk(browser, draft.load(candidates[0]), draft)
        except BlastmapError as error:
            faults.append(f"Your earlier work could not be opened, and was left alone. {error}")
    try:
        desk = Desk(browser, from_link(link) if link else first_scenario())
    except BlastmapError as error:
        desk = arrive(browser, {})
        faults.append(f"That link could not be opened. {error}")
    desk.notice = " ".join([*faults, desk.notice]).strip()
    return desk


def _mark(entry: Entry, link: Mapping[str, str]) -> str:
    """A draft's name, tied to one link: an address that was edited by hand means what it says."""
    return f"{entry.path.stem[:8]}{zlib.crc32(repr(sorted(link.items())).encode()):08x}"
