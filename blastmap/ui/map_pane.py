"""The map's place on the page."""

from importlib.resources import files

import streamlit as st

from blastmap.ui.line import Line

_HOST = (files("blastmap.ui") / "static" / "host.js").read_text("utf-8")


def show_map(line: Line) -> None:
    """The component holds the map's frame, and reruns the page when the map changes the desk."""
    component = st.components.v2.component("blastmap_map", js=_HOST, isolate_styles=False)
    component(key="map", data=line.key, on_changed_change=lambda: None)
