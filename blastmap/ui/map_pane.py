"""The map on the page: sends it scenes, and carries out what the GM does on it."""

from importlib.resources import files
from typing import Any

import streamlit as st

from blastmap.scenario import edits
from blastmap.ui.desk import Desk
from blastmap.ui.feed import Feed, to_json

_HOST = (files("blastmap.ui") / "static" / "host.js").read_text("utf-8")


def show_map(desk: Desk) -> None:
    state = st.session_state
    if "feed" not in state:
        state.feed, state.last_action = Feed(), None
    scene = state.feed.latest(desk.simulation) | {
        "overview": desk.overview,
        "tool": desk.tool,
        "done": state.last_action,
    }
    component = st.components.v2.component("blastmap_map", js=_HOST, isolate_styles=False)
    component(key="map", data=to_json(scene), on_actions_change=lambda: _receive(desk))


def _receive(desk: Desk) -> None:
    """The map repeats its actions until a scene says that they are done, so none is lost."""
    state = st.session_state
    for action in state.map.actions or ():
        page, number = action["id"]
        if state.last_action and state.last_action[0] == page and number <= state.last_action[1]:
            continue
        state.last_action = page, number
        desk.attempt(_carry_out, desk, action)


def _carry_out(desk: Desk, action: dict[str, Any]) -> None:
    scenario, world = desk.scenario, desk.simulation.world
    at = world.from_plane(action["at"]) if "at" in action else None
    match action:
        case {"type": "move"}:
            desk.edit(edits.change_strike, at=at, town=None)
        case {"type": "strike"}:
            desk.edit(edits.add_strike, at)
        case {"type": "token"}:
            desk.edit(edits.add_token, desk.kind, at)
            st.session_state.tab = "Party"
        case {"type": "pick-strike" | "drag-strike", "index": index} if index < len(
            scenario.strikes
        ):
            desk.adjust(selected=index)
            if at:
                desk.edit(edits.change_strike, at=at, town=None)
        case {"type": "pick-token", "index": index}:
            desk.open_token, st.session_state.tab = index, "Party"
        case {"type": "drag-token", "index": index} if index < len(scenario.tokens):
            desk.edit(edits.change_token, index, at=at)
        case {"type": "family", "family": family, "shown": shown}:
            others = [each for each in scenario.hidden if each != family]
            desk.adjust(hidden=others if shown else [*others, family])
        case {"type": "units", "units": units}:
            desk.adjust(units=units)
        case {"type": "measure", "from": start, "to": end} if start != end:
            desk.measured = world.from_plane(start), world.from_plane(end)
