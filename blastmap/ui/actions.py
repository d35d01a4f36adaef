"""What the GM does on the map, as changes to the desk."""

from typing import Any

from blastmap.scenario import edits
from blastmap.ui.desk import Desk


def carry_out(desk: Desk, action: dict[str, Any]) -> None:
    scenario, world = desk.scenario, desk.simulation.world
    at = world.from_plane(action["at"]) if "at" in action else None
    match action:
        case {"type": "move"}:
            desk.edit(edits.change_strike, scenario.selected, at=at, town=None)
        case {"type": "strike"}:
            desk.edit(edits.add_strike, at)
        case {"type": "token"}:
            desk.edit(edits.add_token, desk.kind, at)
            desk.next_tab = "Party"
        case {"type": "pick-strike" | "drag-strike", "index": index} if index < len(
            scenario.strikes
        ):
            desk.adjust(selected=index)
            if at:
                desk.edit(edits.change_strike, index, at=at, town=None)
        case {"type": "pick-token", "index": index}:
            desk.open_token, desk.next_tab = index, "Party"
        case {"type": "drag-token", "index": index} if index < len(scenario.tokens):
            desk.edit(edits.change_token, index, at=at)
            desk.placed_by_distance.discard(scenario.tokens[index].name)
        case {"type": "family", "family": family, "shown": shown}:
            others = [each for each in scenario.hidden if each != family]
            desk.adjust(hidden=others if shown else [*others, family])
        case {"type": "units", "units": units}:
            desk.adjust(units=units)
        case {"type": "measure", "from": start, "to": end} if start != end:
            desk.measured = world.from_plane(start), world.from_plane(end)
