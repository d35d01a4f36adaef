"""Files that the page hands to the GM."""

import re
from dataclasses import replace

from blastmap.geometry.worlds import Box
from blastmap.rules import parse_rules
from blastmap.simulate import Simulation
from blastmap.workspace.tab import Command, File, Tab
from blastmap.workspace.view import Choices as TabChoices
from blastmap.writers.exports import Choices, Export
from blastmap.writers.templates.tabletop import TooLargeError

OTHER_TABLETOP = "other"


class Download(Command):
    """An export, with the tab's choices as they are once all that was typed has been taken in."""

    extension: str
    is_template: bool = False
    of_play: bool = False
    is_whole: bool = False
    """The GM's own save, whatever is ticked for the players."""

    def run(self, tab: Tab) -> None:
        simulation = tab.simulation
        players = tab.campaign.header.for_players and not self.is_whole
        view = tab.players_box if players else tab.box
        file, _ = self.plan(simulation, tab.choices, players=players, view=view)
        stem = re.sub(r"\W+", "-", simulation.scenario.title).strip("-")
        stem = (stem[:60] or "blastmap") + "-players" * players + "-log" * self.of_play
        name = file.file_name(stem + self.extension)
        tab.notices += file.flaws()
        tab.files.append(File(name, file.chunks))

    def plan(
        self, simulation: Simulation, chosen: TabChoices, *, players: bool, view: Box | None = None
    ) -> tuple[Export, TooLargeError | None]:
        """The export, checked; and why it has fewer pixels than were asked, if it has."""
        file = Export.of(simulation, self.extension, self._choices(chosen, players, view))
        try:
            file.chunks()
        except TooLargeError as error:
            # A tabletop stretches the picture to its squares, so fewer pixels are still to scale.
            if not error.pixels_that_fit:
                raise
            smaller = replace(file.choices, tabletop=error.pixels_that_fit)
            return replace(file, choices=smaller), error
        return file, None

    def _choices(self, chosen: TabChoices, players: bool, view: Box | None) -> Choices:
        every_strike = chosen.every_strike
        if self.is_template and self.extension == ".svg":
            return Choices(players, square=chosen.paper_inch or None, every_strike=every_strike)
        if self.is_template:
            is_listed = chosen.tabletop != OTHER_TABLETOP
            tabletop = chosen.tabletop if is_listed else chosen.tabletop_pixels or 70
            square = chosen.tabletop_square or None
            return Choices(players, tabletop, square, every_strike=every_strike)
        if self.extension == ".png":
            size = chosen.picture_size
            return Choices(players, view=view, size=size, rules_text=chosen.rules_text)
        return Choices(players, of_play=self.of_play)


class DownloadTable(Command):
    rules: str

    def run(self, tab: Tab) -> None:
        book = tab.scenario.rulebooks[parse_rules(self.rules)]
        tab.files.append(File(f"{book.name}.toml", lambda: [book.table_text.encode()]))
