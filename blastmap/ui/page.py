"""The page from top to bottom: the strike's controls, the map, and a panel of tabs."""

from importlib.resources import files

import streamlit as st

from blastmap.errors import BlastmapError
from blastmap.ui import markup
from blastmap.ui.component import row, show_map, unseen_refusals
from blastmap.ui.controls import button
from blastmap.ui.panels import (
    campaign,
    clock,
    compare,
    export,
    party,
    strike,
    token_table,
    weapon,
    world,
)
from blastmap.ui.session import own_channel
from blastmap.workspace.commands.campaigns import Redo, Undo
from blastmap.workspace.view import View
from blastmap.writers.results import literal

_STYLE = "".join(
    (files("blastmap.ui") / "static" / name).read_text("utf-8")
    for name in ("page.css", "controls.css")
)
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-8 -8 16 16"><circle r="6.5" fill="none" '
    'stroke="#d55e00" stroke-width="2"/><circle r="3" fill="#0072b2"/></svg>'
)
TABS = {
    "Party": party.show,
    "Compare": compare.show,
    "Weapon": weapon.show,
    "World": world.show,
    "Campaign": campaign.show,
    "Export": export.show,
}


def page() -> None:
    if "view" not in st.session_state:
        st.set_page_config("blastmap", _ICON, "wide")
    channel = own_channel()
    view = channel.tab.view()
    st.html(f"<style>{_STYLE}</style>")
    # The map is sent first, but stands last, so that the Tab key reaches the panel before it.
    top, controls, tabs, table = (st.container(key=k) for k in ("top", "controls", "tabs", "table"))
    show_map(view, channel.key)
    with top:
        _masthead(view)
        clock.show(view)
        notices = st.container(key="notice")
    with controls:
        strike.show(view)
    with tabs:
        _tabs(view)
    if view.choices.is_table_open:
        with table:
            token_table.show(view)
    with notices:
        for notice in (*view.notices, *unseen_refusals()):
            markup.fault(notice)
    if remark := _cued(view, "remark"):
        st.toast(literal(remark))


def _masthead(view: View) -> None:
    undo = button("undo", "Undo", Undo(), icon="undo", disabled=not view.can_undo, wakes=True)
    redo = [button("redo", "Redo", Redo(), icon="redo")] * view.can_redo
    with st.container(horizontal=True, vertical_alignment="center", key="masthead"):
        st.html("<h1>blastmap</h1>")
        row(*(b | {"style": "plain", "repeats": True} for b in (*redo, undo)), style="trailing")


def _tabs(view: View) -> None:
    if panel := _cued(view, "panel"):
        st.session_state.tab = panel
    tabs = st.tabs(list(TABS), key="tab", on_change="rerun")
    for tab, show in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab:
                try:
                    show(view)
                except BlastmapError as error:
                    markup.fault(str(error))


def _cued(view: View, name: str) -> str | None:
    """A cue's value, the first time that it is seen."""
    cue = view.cues.get(name)
    if cue is None or st.session_state.get(f"cue-{name}") == cue.id:
        return None
    st.session_state[f"cue-{name}"] = cue.id
    return str(cue.value)
