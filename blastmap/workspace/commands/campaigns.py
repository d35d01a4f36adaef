"""Undoing, and going from one campaign to another."""

import time
from urllib.parse import parse_qsl

from blastmap.errors import BlastmapError, quoted
from blastmap.scenario import Scenario
from blastmap.workspace.address import selected_in
from blastmap.workspace.examples import examples, first_scenario
from blastmap.workspace.tab import Command, Tab


class Undo(Command):
    """Just after a field's text was refused, it takes back only that text."""

    def run(self, tab: Tab) -> None:
        refusals, tab.refusals = tab.refusals.values(), {}
        if any(each.number == tab.done - 1 and each.was is not None for each in refusals):
            return
        if way_back := tab.way_back:
            tab.turn_to(tab.library.open(way_back))
        elif tab.campaign.can_undo:
            _move(tab, -1)


class Redo(Command):
    def run(self, tab: Tab) -> None:
        tab.refusals = {}
        if tab.campaign.can_redo:
            _move(tab, 1)


class Visit(Command):
    """The browser has gone to another address without loading the page again."""

    query: str

    def run(self, tab: Tab) -> None:
        address = dict(parse_qsl(self.query, keep_blank_values=True))
        campaign, faults = tab.library.find(address)
        selected = selected_in(address, campaign.simulation.scenario)
        if campaign is tab.campaign:
            tab.select(selected)
        else:
            tab.turn_to(campaign, selected)
        tab.notices += faults


class NewCampaign(Command):
    def run(self, tab: Tab) -> None:
        begin(tab, first_scenario(), is_work=False)


class OpenExample(Command):
    value: str = ""

    def run(self, tab: Tab) -> None:
        if self.value not in examples():
            raise BlastmapError(f"There is no example {quoted(self.value)}.")
        begin(tab, examples()[self.value], is_work=False)


class Reopen(Command):
    campaign: str

    def run(self, tab: Tab) -> None:
        left = tab.campaign.header.id
        if left != self.campaign:
            tab.turn_to(tab.library.open(self.campaign))
            tab.came_from = left, tab.campaign.simulation


class DeleteCampaign(Command):
    campaign: str

    def run(self, tab: Tab) -> None:
        if self.campaign != tab.campaign.header.id:
            tab.library.delete(self.campaign, instead=tab.campaign)
        if self.campaign == tab.way_back:
            tab.came_from = None
        if self.campaign == tab.campaign.header.opened_from:
            tab.campaign.mark(opened_from=None)
        tab.choose(deleting=None)


def begin(tab: Tab, scenario: Scenario, *, is_work: bool) -> None:
    """Start on another scenario. The present one stays as it is, an Undo away."""
    left = tab.campaign
    left.mark(used_at=left.header.used_at or time.time())
    left.keep()
    about = {"is_work": is_work, "used_at": time.time(), "opened_from": left.header.id}
    tab.turn_to(tab.library.begin(scenario, **about))


def _move(tab: Tab, steps: int) -> None:
    """If one strike changes or comes back, it is selected, so that the GM sees what happened."""
    before = tab.scenario
    tab.campaign.move(steps)
    stood = {strike.id: strike for strike in before.strikes}
    changed = [strike for strike in tab.scenario.strikes if stood.get(strike.id) != strike]
    tab.select(changed[0].id if len(changed) == 1 else tab.scenario.strike.id)
    tab.follow_world(before)
