"""The page from top to bottom: the strike's controls, the map, and a panel of tabs."""

from importlib.resources import files

import streamlit as st

from blastmap.errors import BlastmapError
from blastmap.ui import inputs
from blastmap.ui.arrival import address_of, arrive
from blastmap.ui.desk import Desk
from blastmap.ui.line import Line
from blastmap.ui.map_pane import show_map
from blastmap.ui.panels import campaign, compare, export, party, strike, weapon, world
from blastmap.ui.routes import BROWSER_COOKIE, browser_id

_STYLE = (files("blastmap.ui") / "static" / "page.css").read_text("utf-8")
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
    if "desk" not in st.session_state:
        st.set_page_config("blastmap", _ICON, "wide")
        browser = browser_id(st.context.cookies.get(BROWSER_COOKIE))
        desk = arrive(browser, st.query_params.to_dict())
        st.session_state.update(desk=desk, line=Line(desk))
    desk, line = st.session_state.desk, st.session_state.line
    line.catch_up()
    with desk.lock:
        desk.keep()
        if st.query_params.to_dict() != (address := address_of(desk)):
            st.query_params.from_dict(address)
        st.html(f"<style>{_STYLE}</style>")
        # The map is sent first, but stands last, so that the Tab key reaches the panel before it.
        controls, tabs = st.container(key="controls"), st.container(key="tabs")
        show_map(line)
        with controls:
            _controls(desk)
        with tabs:
            _tabs(desk)


def _controls(desk: Desk) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key="masthead"):
        st.html("<h1>blastmap</h1>")
        st.button(
            "Undo",
            icon=":material/undo:",
            type="tertiary",
            on_click=desk.undo,
            disabled=not desk.history,
        )
    with st.container(key="notice"):
        if desk.notice:
            inputs.fault(desk.notice)
    strike.show(desk)


def _tabs(desk: Desk) -> None:
    if desk.next_tab:
        st.session_state.tab, desk.next_tab = desk.next_tab, None
    tabs = st.tabs(list(TABS), key="tab", on_change="rerun")
    for tab, show in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab:
                try:
                    show(desk)
                except BlastmapError as error:
                    inputs.fault(str(error))
