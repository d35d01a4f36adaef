"""Generated worlds: rolling another, and picking one from a sector's list."""

from blastmap.scenario.edits.planets import RollWorld
from blastmap.scenario.edits.worlds import SetWorld
from blastmap.scenario.settling import planet_of
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import button, choice
from blastmap.units import counted
from blastmap.workspace.view import View

_ROLL_HELP = "New ground and cities, for the same name and UWP. Undo brings this one back."


def show_roll(view: View) -> None:
    if planet := planet_of(view.scenario.world):
        if planet.atmosphere == "0":
            markup.quiet("It has no air. Of the tables, only GURPS's space burst allows for that.")
        row(button("roll-world", "Roll another world", RollWorld(), icon="casino", help=_ROLL_HELP))


def show_sector(view: View, key: str) -> None:
    """The list in a dropped file stays until it is put away, so that several can be tried."""
    if not (view.upload and (worlds := view.upload.preview(view.scenario).worlds)):
        return
    titles = {"": "Pick a world…"}
    titles |= {world.text: " · ".join(filter(None, world)) for world in worlds}
    chosen = view.scenario.world if view.scenario.world in titles else ""
    label = f"This sector's {counted(len(worlds), 'world')}"
    row(choice(key, label, titles, chosen, SetWorld()))
