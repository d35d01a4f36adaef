"""Files that the GM drops on the page."""

from collections.abc import Sequence

from blastmap.errors import BlastmapError, located
from blastmap.workspace.commands.campaigns import begin
from blastmap.workspace.offers import Offer
from blastmap.workspace.tab import Command, Tab
from blastmap.workspace.uploads import Dropped, Upload, gathered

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
        if self.offer == "open":
            begin(tab, outcome, is_work=True)
            return
        tab.change(outcome)
        match self.offer:
            case "flat" | "battle":
                header, may_pin = tab.campaign.header, was_a_globe and self.offer == "flat"
                tab.choose(measured=(), flattened=(header.id, header.step) if may_pin else None)
                if offer.asks_scale:
                    tab.cue("panel", "World")
                    tab.cue("tool", _MEASURING)
                else:
                    tab.put_tool_down()
            case "pin":
                tab.cue("panel", "World")
            case "rules":
                tab.cue("panel", "Weapon")
            case "strikes" | "instead" | "tokens":
                tab.show_everything()


class GoToDropBox(Command):
    def run(self, tab: Tab) -> None:
        tab.cue("panel", "Campaign")
