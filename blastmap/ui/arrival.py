"""What a newly opened tab starts with: its earlier work, a link's strike, or a first one."""

from collections.abc import Mapping

from blastmap.errors import BlastmapError
from blastmap.formats.links import from_link
from blastmap.scenario import Scenario, Strike
from blastmap.ui.desk import Desk
from blastmap.ui.drafts import Draft, list_drafts

_greeting: list[Scenario] = []
_greeted: set[str] = set()


def first_scenario() -> Scenario:
    """A coast, a bay and many towns give the base map something to show."""
    at, town = (37.77493, -122.41942), "San Francisco, California"
    return Scenario(strikes=(Strike(at=at, town=town, yield_="1 Mt"),))


def greet_with(scenario: Scenario) -> None:
    """Show a scenario from the command line to each browser, the first time that it comes."""
    _greeting[:] = [scenario]


def arrive(browser: str, link: Mapping[str, str]) -> Desk:
    if _greeting and not link and browser not in _greeted:
        _greeted.add(browser)
        return Desk(browser, _greeting[0], Draft(browser))
    faults = []
    # A refresh comes with the link of its own draft. A bare address takes the newest.
    for entry in list_drafts(browser):
        if entry.link == link or not link:
            try:
                draft = Draft(browser)
                return Desk(browser, draft.load(entry), draft)
            except BlastmapError as error:
                faults.append(f"Your earlier work could not be opened, and was left alone. {error}")
            break
    try:
        desk = Desk(browser, from_link(link) if link else first_scenario())
    except BlastmapError as error:
        desk = arrive(browser, {})
        faults.append(f"That link could not be opened. {error}")
    desk.notice = " ".join([*faults, desk.notice]).strip()
    return desk
