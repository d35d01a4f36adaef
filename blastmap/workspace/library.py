"""One browser's campaigns, and which of them an address opens."""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from blastmap.errors import BlastmapError
from blastmap.readers.links import from_link
from blastmap.scenario import Scenario
from blastmap.workspace.address import link_in, names
from blastmap.workspace.campaign import Campaign
from blastmap.workspace.examples import first_scenario
from blastmap.workspace.store import Header, Store, open_store
from blastmap.workspace.store.drafts import adopt_drafts
from blastmap.writers.links import to_link

_LIBRARIES = WeakValueDictionary[str, "Library"]()
_LOCK = threading.Lock()
_greeting: list[Scenario] = []
_greeted: set[str] = set()


def greet_with(scenario: Scenario) -> None:
    """Show a scenario from the command line to each browser, the first time that it comes."""
    _greeting[:] = [scenario]


def library_of(browser: str) -> "Library":
    with _LOCK:
        library = _LIBRARIES[browser] = _LIBRARIES.get(browser) or Library(open_store(), browser)
    return library


class Library:
    def __init__(self, store: Store, browser: str) -> None:
        self.store, self.browser = store, browser
        self.lock = threading.RLock()
        """Held for each action, whichever tab it comes from. This is the one order of changes."""
        self.damaged_drafts = list[str]()
        self._open = WeakValueDictionary[str, Campaign]()

    def headers(self) -> list[Header]:
        """The latest used first. A store that cannot be read is reported when it is written."""
        headers = dict[str, Header]()
        with suppress(BlastmapError):
            headers = {header.id: header for header in self.store.headers(self.browser)}
        headers |= {id: campaign.header for id, campaign in self._open.items() if campaign.fault}
        return sorted(headers.values(), key=lambda header: -header.used_at)

    def begin(self, scenario: Scenario, **about: Any) -> Campaign:
        header = Header(browser=self.browser, **about).describing(scenario)
        campaign = self._open[header.id] = Campaign(self.store, header, scenario)
        campaign.keep()
        return campaign

    def open(self, id: str) -> Campaign:
        if campaign := self._open.get(id):
            campaign.catch_up()
            return campaign
        header = self.store.header(self.browser, id)
        if header is None:
            raise BlastmapError("That campaign has been deleted.")
        try:
            campaign = self._open[id] = Campaign(self.store, header)
        except BlastmapError as error:
            message = f"{header.title} could not be opened, and was left alone. {error}"
            raise BlastmapError(message) from None
        return campaign

    def delete(self, id: str, instead: Campaign) -> None:
        """Any tab that shows it is turned to another."""
        if self.store.header(self.browser, id):
            self.store.delete(id)
        if campaign := self._open.pop(id, None):
            for tab in list(campaign.subscribers):
                tab.turn_to(instead)

    def find(self, address: Mapping[str, str]) -> tuple[Campaign, list[str]]:
        """There always is a campaign. With it come the faults that were met on the way."""
        faults, link = self._adopt_drafts(), link_in(address)
        if _greeting and not link and self.browser not in _greeted:
            _greeted.add(self.browser)
            return self.begin(_greeting[0], used_at=time.time()), faults
        if header := self._named(address):
            try:
                return self.open(header.id), faults
            except BlastmapError as error:
                faults.append(str(error))
        if not link:
            return self.begin(first_scenario(), used_at=time.time()), faults
        try:
            return self._linked(from_link(link)), faults
        except BlastmapError as error:
            campaign, more = self.find({})
            return campaign, [*faults, f"That link could not be opened. {error}", *more]

    def _named(self, address: Mapping[str, str]) -> Header | None:
        headers, link = self.headers(), link_in(address)
        named = [header for header in headers if names(address, header.id)]
        current = [h for h in headers[:1] if h.used_at and (h.link == link or not link)]
        return next(iter(named or current), None)

    def _linked(self, scenario: Scenario) -> Campaign:
        """Tabs that open one link share a campaign, until it has been worked on."""
        link = to_link(scenario)
        for header in self.headers():
            if header.link == link and not (header.is_work or header.used_at):
                with suppress(BlastmapError):
                    return self.open(header.id)
        return self.begin(scenario)

    def _adopt_drafts(self) -> list[str]:
        """Returns the damage that has not been reported yet."""
        known = self.damaged_drafts
        with suppress(BlastmapError):
            self.damaged_drafts = adopt_drafts(self.store, self.browser)
        return [fault for fault in self.damaged_drafts if fault not in known]
