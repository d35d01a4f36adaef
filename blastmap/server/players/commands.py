"""The GM's actions on the players' screen."""

from blastmap.server.players.port import PORT
from blastmap.workspace.tab import Command, Tab


class OpenScreen(Command):
    """Put this tab's campaign on it."""

    with_window: bool = True

    def run(self, tab: Tab) -> None:
        if not PORT.screen.shows(tab.campaign.header) or PORT.screen.campaign is None:
            PORT.screen.tie_to(tab.campaign.header, tab.scenario, tab.players_box)
        PORT.open(shared=PORT.is_shared)
        if self.with_window:
            tab.cue("window", PORT.url())


class ShareScreen(Command):
    value: bool = False

    def run(self, tab: Tab) -> None:
        if PORT.screen.is_open:
            PORT.open(shared=self.value)


class ReplaceScreenAddress(Command):
    def run(self, tab: Tab) -> None:
        if PORT.screen.is_open:
            PORT.replace_address()
            tab.cue("remark", "The old address no longer works. Open the window again.")


class CloseScreen(Command):
    def run(self, tab: Tab) -> None:
        PORT.shut()
