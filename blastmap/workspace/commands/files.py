"""Files in and out."""

import re
from collections.abc import Sequence
from dataclasses import replace

from blastmap.errors import BlastmapError, located
from blastmap.geometry.worlds import Box
from blastmap.rules import parse_rules
from blastmap.simulate import Simulation
from blastmap.workspace.commands.campaigns import begin
from blastmap.workspace.offers import Offer
from blastmap.workspace.tab import Command, File, Tab
from blastmap.workspace.uploads import Dropped, Upload, gathered
from blastmap.workspace.view import Choices as TabChoices
from blastmap.writers.exports import Choices, Export
from blastmap.writers.templates.tabletop import TooLargeError

OTHER_TABLETOP = "other"
_MEASURING = {
    "name": "ruler",
    "hint": "To set the scale, say how many squares across, or click both ends of a known length.",
}


class ReceiveFile(Command):
    """Use a file that can mean only one thing. Hold any other, for the GM to decide on."""

    name: str
    content: bytes
    others: tuple[Dropped, ...] = ()
    """Dropped at the same time."""

    def run(self, tab: Tab) -> None:
        files = [Dropped(self.name, self.content), *self.others]
        tab.upload = gathered(tab.upload, files, tab.scenario)
        preview = tab.upload.preview(tab.scenario)
        fault = "" if preview.asks_encoding else preview.fault
        try:
            with located(self.name):
                if preview.sure_offer:
                    tab.do(UseUpload(upload=tab.upload.id, offer=preview.sure_offer))
        except BlastmapError as error:
            fault = str(error)
        if fault:
            tab.upload = Upload([], refusal=f"{fault}\nNothing was changed.")


class SetEncoding(Command):
    upload: str
    value: str = ""

    def run(self, tab: Tab) -> None:
        if tab.upload and tab.upload.id == self.upload:
            tab.upload.encoding = self.value or None


class UseUpload(Command):
    """Take up one of its offers, or with none put it away."""

    upload: str
    offer: str | None = None

    def run(self, tab: Tab) -> None:
        if tab.upload is None or tab.upload.id != self.upload:
            return
        report: Sequence[str] = ()
        if self.offer:
            preview = tab.upload.preview(tab.scenario)
            if preview.fault:
                raise BlastmapError(preview.fault)
            if offer := preview.offers.get(self.offer):
                self._take(tab, offer)
                report = offer.notes
                # A file used as soon as it is dropped is no numbered action, which would end these.
                tab.choose(namesakes=())
                if offer.remark:
                    tab.cue("remark", offer.remark)
        tab.upload = Upload([], report=report) if report else None

    def _take(self, tab: Tab, offer: Offer) -> None:
        outcome, was_a_globe = offer.outcome(), tab.scenario.surface.wraps
        match self.offer:
            case "open":
                begin(tab, outcome, is_work=True)
            case "flat" | "battle":
                tab.change(outcome)
                header, may_pin = tab.campaign.header, was_a_globe and self.offer == "flat"
                tab.choose(measured=(), flattened=(header.id, header.step) if may_pin else None)
                if offer.asks_scale:
                    tab.cue("panel", "World")
                    tab.cue("tool", _MEASURING)
                else:
                    tab.put_tool_down()
            case "characters":
                tab.change(outcome)
                tab.cue("panel", "Campaign" if offer.notes else "Party")
            case "pin":
                tab.change(outcome)
                tab.cue("panel", "World")
            case "rules":
                tab.change(outcome)
                tab.cue("panel", "Weapon")
            case "strikes" | "instead" | "tokens":
                tab.change(outcome)
                tab.show_everything()
            case _:
                tab.change(outcome)


class GoToDropBox(Command):
    def run(self, tab: Tab) -> None:
        tab.cue("panel", "Campaign")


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
