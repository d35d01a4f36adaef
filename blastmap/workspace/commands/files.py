"""Files in and out."""

import re
from pathlib import PurePath

from blastmap import limits
from blastmap.errors import BlastmapError, located
from blastmap.files import decode
from blastmap.rules import parse_rules, read_house_table
from blastmap.scenario import Picture, Scenario
from blastmap.scenario.moving import use_flat_picture
from blastmap.simulate import Simulation
from blastmap.workspace.commands.campaigns import begin
from blastmap.workspace.tab import Command, File, Tab
from blastmap.workspace.uploads import Upload
from blastmap.workspace.view import Choices as TabChoices
from blastmap.writers.exports import Choices, export, file_name, flaws
from blastmap.writers.templates.tabletop import TooLargeError

PICTURES = ("png", "jpg", "jpeg", "webp")
OTHER_TABLETOP = "other"
_SCALE_HINT = "To set the scale, click both ends of something whose length you know."


class ReceiveFile(Command):
    """Use a file that can mean only one thing. Hold any other, for the GM to decide on."""

    drop_zone: str
    name: str
    content: bytes

    def run(self, tab: Tab) -> None:
        tab.upload = None
        try:
            self._use(tab, Upload(self.drop_zone, self.name, self.content))
        except BlastmapError as error:
            tab.upload = Upload(self.drop_zone, self.name, b"", f"{error}\nNothing was changed.")

    def _use(self, tab: Tab, upload: Upload) -> None:
        scenario, extension = tab.scenario, PurePath(self.name).suffix.lower()[1:]
        opened = None if extension in ("toml", *PICTURES) else upload.read(scenario)
        with located(self.name):
            limits.FILE_MB.check(len(self.content) / limits.MB)
            if isinstance(opened, Scenario):
                begin(tab, opened, is_work=True)
            elif opened:
                tab.upload = upload
            elif extension == "toml":
                ((name, table),) = read_house_table(decode(self.content)).items()
                tab.change(scenario.but(house_rules=scenario.house_rules | {name: table}))
                tab.cue("remark", f"House rules loaded for {scenario.rulebooks[name].title}.")
            else:
                picture = Picture.read({"content": self.content})
                if abs(picture.size[0] / picture.size[1] - 2) < 0.1:
                    tab.upload = Upload(self.drop_zone, self.name, picture)
                else:
                    _lay_out(tab, use_flat_picture(scenario, picture))


class UseUpload(Command):
    """Take up one of its offers, or with none put it away."""

    upload: str
    offer: str | None = None

    def run(self, tab: Tab) -> None:
        if tab.upload is None or tab.upload.id != self.upload:
            return
        offer = self.offer and tab.upload.preview(tab.scenario).offers.get(self.offer)
        if offer and self.offer == "flat":
            _lay_out(tab, offer.outcome())
        elif offer:
            tab.change(offer.outcome())
            if self.offer in ("strikes", "instead", "tokens"):
                tab.show_everything()
        tab.upload = None


class Download(Command):
    """An export, with the tab's choices as they are once all that was typed has been taken in."""

    extension: str
    is_template: bool = False
    is_whole: bool = False
    """The GM's own save, whatever is ticked for the players."""

    def run(self, tab: Tab) -> None:
        simulation = tab.simulation
        players = tab.campaign.header.for_players and not self.is_whole
        choices, _ = self.plan(simulation, tab.choices, players=players)
        stem = re.sub(r"\W+", "-", simulation.scenario.name.replace("Untitled", "")).strip("-")
        name = (stem[:60] or "blastmap") + "-players" * players + self.extension
        name = file_name(simulation, name, choices)
        tab.notices += flaws(simulation, self.extension, choices)
        tab.files.append(File(name, lambda: export(simulation, self.extension, choices)))

    def plan(
        self, simulation: Simulation, chosen: TabChoices, *, players: bool
    ) -> tuple[Choices, TooLargeError | None]:
        """The export's choices, checked; and why it has fewer pixels than were asked, if it has."""
        choices = Choices(players)
        if self.is_template and self.extension == ".svg":
            choices = Choices(players, square=chosen.paper_inch or None)
        elif self.is_template:
            is_listed = chosen.tabletop != OTHER_TABLETOP
            tabletop = chosen.tabletop if is_listed else chosen.tabletop_pixels or 70
            choices = Choices(players, tabletop, chosen.tabletop_square or None)
        try:
            export(simulation, self.extension, choices)
        except TooLargeError as error:
            # A tabletop stretches the picture to its squares, so fewer pixels are still to scale.
            if not error.pixels_that_fit:
                raise
            return Choices(players, error.pixels_that_fit, choices.square), error
        return choices, None


class DownloadTable(Command):
    rules: str

    def run(self, tab: Tab) -> None:
        book = tab.scenario.rulebooks[parse_rules(self.rules)]
        tab.files.append(File(f"{book.name}.toml", lambda: [book.table_text.encode()]))


def _lay_out(tab: Tab, scenario: Scenario) -> None:
    """A picture that takes another's place keeps its scale. A new one is to be measured."""
    before = tab.scenario.picture
    tab.change(scenario)
    if not (before and scenario.picture and before.size == scenario.picture.size):
        tab.choose(measured=None)
        tab.cue("panel", "World")
        tab.cue("tool", {"name": "ruler", "hint": _SCALE_HINT})
