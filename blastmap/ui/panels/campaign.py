"""The Campaign tab: many strikes, and opening files, examples and earlier work."""

from datetime import datetime
from functools import cache
from pathlib import Path

import streamlit as st

from blastmap.files import shipped
from blastmap.readers.jsontext import parse_json
from blastmap.scenario import Scenario, edits
from blastmap.scenario.document import from_document
from blastmap.ui import inputs
from blastmap.ui.arrival import first_scenario
from blastmap.ui.desk import Desk
from blastmap.ui.drafts import Draft, list_drafts
from blastmap.ui.panels import export, importing


def show(desk: Desk) -> None:
    _strikes(desk)
    inputs.text(
        "name", "Scenario name", desk.scenario.name, lambda n: desk.edit(Scenario.but, name=n)
    )
    with st.container(horizontal=True):
        export.download(desk.simulation, "Save", ".json", width="content")
        st.button("New", icon=":material/add:", on_click=lambda: desk.open(first_scenario()))
        examples = _examples()
        st.menu_button(
            "Examples",
            list(examples),
            key="example",
            on_click=lambda: desk.open(examples[st.session_state.example]),
        )
    importing.show(
        desk,
        "any-file",
        "Open or import",
        importing.EVERYTHING,
        help="A saved scenario, a table of strikes or tokens (CSV, TSV, xlsx), GeoJSON, a map "
        "picture or a house-rule table.",
    )
    _earlier_work(desk)


def _strikes(desk: Desk) -> None:
    scenario, edit = desk.scenario, desk.strike_editor()
    with inputs.row(key="strike-row"):
        inputs.text(
            "strike-name",
            "Strike name",
            scenario.strike.name,
            lambda name: edit(name=name),
            scenario.selected,
        )
        st.button("Duplicate", on_click=desk.attempt, args=(desk.edit, edits.duplicate_strike))
        st.button(
            "Delete",
            on_click=desk.attempt,
            args=(desk.edit, edits.delete_strike),
            disabled=len(scenario.strikes) == 1,
        )
    if len(scenario.strikes) > 1 or scenario.merge:
        inputs.switch(
            "merge",
            "Merge overlapping rings",
            scenario.merge,
            lambda on: desk.adjust(merge=on),
            help="Rings of one kind become one footprint, on the map and in exports.",
        )
    else:
        inputs.quiet("For more strikes, choose + Strike and click the map.")


def _earlier_work(desk: Desk) -> None:
    current = desk.draft.entry and desk.draft.entry.path
    entries = {entry.path: entry for entry in list_drafts(desk.browser) if entry.path != current}

    def reopen(path: Path) -> None:
        draft = Draft(desk.browser)
        desk.open(draft.load(entries[path]), draft)
        inputs.clear("earlier")

    if entries:
        titles = {
            path: f"{datetime.fromtimestamp(entry.saved_at):%d %b %H:%M} · {entry.title}"
            for path, entry in entries.items()
        }
        inputs.choice("earlier", "Earlier work", titles, None, reopen, placeholder="Reopen…")
    inputs.quiet("Your work is kept on this computer as you go, for this browser alone.")


@cache
def _examples() -> dict[str, Scenario]:
    paths = sorted(shipped("data/examples").glob("*.json"))
    scenarios = (from_document(parse_json(path.read_bytes())) for path in paths)
    return {scenario.name: scenario for scenario in scenarios}
