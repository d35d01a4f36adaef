"""All the tokens in one table that can be edited."""

from typing import Any

import streamlit as st

from blastmap.errors import BlastmapError, quoted
from blastmap.rules import AnyRulebook
from blastmap.rules.fields import Spec
from blastmap.rules.kinds import KINDS
from blastmap.scenario import Scenario, edits
from blastmap.simulate import Simulation
from blastmap.ui import inputs
from blastmap.ui.desk import Desk
from blastmap.ui.panels.token_editor import traits_of


@st.dialog("Tokens", width="large", on_dismiss="rerun")
def show(desk: Desk, start: Scenario, key: str) -> None:
    """The table always shows `start`, with Streamlit's record of the edits laid over it."""
    import pandas as pd

    rows, specs = list[dict[str, Any]](), dict[str, Spec]()
    for token in start.tokens:
        own, values = traits_of(token, desk.book)
        specs |= {spec.name: spec for spec in own}
        distance = start.show_distance(start.surface.between(start.strike.at, token.at)[1])
        cells = {s.name: values[s.name] if s.form == "flag" else str(values[s.name]) for s in own}
        rows.append({"name": token.name, "kind": token.kind, "distance": distance, **cells})
    columns = {
        "name": st.column_config.TextColumn("Name", pinned=True),
        "kind": st.column_config.SelectboxColumn("Kind", options=list(KINDS), required=True),
        "distance": st.column_config.TextColumn("Distance", help="From the selected strike."),
    } | {spec.name: _column(spec) for spec in sorted(specs.values(), key=lambda spec: spec.rare)}
    table = pd.DataFrame(rows, columns=list(columns))
    st.data_editor(
        table, column_config=columns, hide_index=True, num_rows="delete", placeholder="", key=key
    )

    edited, faults = apply_edits(start, desk.book, st.session_state[key])
    if edited.tokens != desk.scenario.tokens:
        desk.edit(Scenario.but, tokens=edited.tokens)
        desk.open_token = None
        desk.keep()
        st.session_state.line.catch_up()
    for fault in faults:
        inputs.fault(fault)
    inputs.quiet("Double-click a cell to change it. Changes are kept as you make them.")


def apply_edits(
    scenario: Scenario, book: AnyRulebook, record: dict[str, Any]
) -> tuple[Scenario, list[str]]:
    """Make every sound edit, and name the row and column of each other one."""
    faults = []
    for index, cells in record["edited_rows"].items():
        for column, value in cells.items():
            try:
                edited = _edit(scenario, book, index, column, value)
                Simulation(edited.but(tokens=[edited.tokens[index]]))
                scenario = edited
            except BlastmapError as error:
                faults.append(f"Row {index + 1}, {column.replace('_', ' ')}: {error}")
    kept = [t for index, t in enumerate(scenario.tokens) if index not in record["deleted_rows"]]
    return scenario.but(tokens=kept), faults


def _edit(scenario: Scenario, book: AnyRulebook, index: int, column: str, value: Any) -> Scenario:
    token = scenario.tokens[index]
    if column == "distance":
        return edits.move_token_to(scenario, index, value or "")
    if column in ("name", "kind"):
        return edits.change_token(scenario, index, **{column: value or ""})
    if value is None or value == "":
        traits = {name: kept for name, kept in token.traits.items() if name != column}
        return edits.change_token(scenario, index, traits=traits)
    spec = book.trait_fields.specs()[column]
    if KINDS[token.kind] not in spec.categories:
        raise BlastmapError(f"A {KINDS[token.kind]} has no {quoted(spec.label)}.")
    return edits.change_token(scenario, index, traits=token.traits | {column: value})


def _column(spec: Spec) -> Any:
    if spec.form == "flag":
        return st.column_config.CheckboxColumn(spec.label, help=spec.help)
    if spec.form == "choice":
        return st.column_config.SelectboxColumn(spec.label, help=spec.help, options=spec.choices)
    return st.column_config.TextColumn(spec.label, help=spec.help)
