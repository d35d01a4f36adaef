"""A picture that is pinned on a globe, in the World tab."""

from blastmap.geometry.spots import name_of
from blastmap.scenario.edits.pinning import RemovePinned, SetPinnedCentre, SetPinnedWidth
from blastmap.ui.component import row
from blastmap.ui.controls import button, text
from blastmap.units import show_length
from blastmap.workspace.commands.pinning import PinInstead, pinnable
from blastmap.workspace.view import View


def show(view: View) -> None:
    scenario = view.scenario
    if pinnable(scenario, view.header, view.choices):
        row(
            button(
                "pin-instead", "Pin the picture on the globe instead", PinInstead(), icon="push_pin"
            )
        )
    if pinned := scenario.pinned:
        centre, width = (
            name_of(pinned.at, scenario.surface),
            show_length(pinned.width_m, scenario.units),
        )
        row(
            text("pinned-centre", "Pinned picture's centre", centre, SetPinnedCentre()),
            text("pinned-width", "Its width", width, SetPinnedWidth(), placeholder="12 km"),
        )
        row(button("unpin", "Remove the pinned picture", RemovePinned()))
