"""The radiation procedure alone, for a dose that no strike on the map gives."""

import secrets

import streamlit as st

from blastmap.rules.fields import Value
from blastmap.simulate.effects import rolled
from blastmap.ui import cards, inputs
from blastmap.ui.desk import Desk


def show(desk: Desk) -> None:
    book, fields = desk.book, desk.book.dose_fields
    assert fields
    typed: dict[str, Value] = st.session_state.setdefault(f"dose of {book.name}", {})

    def change(name: str, value: Value) -> None:
        fields.of(typed | {name: value}, book)
        typed[name] = value

    dose = fields.of(typed, book)
    values, specs = inputs.shown_values(dose, typed), fields.specs().values()
    inputs.declared("dose", [spec for spec in specs if not spec.rare], values, change)
    if rare := [spec for spec in specs if spec.rare]:
        with st.popover("More", width="stretch"):
            inputs.declared("dose-more", rare, values, change)
    effect = book.dose(dose)
    seed = secrets.randbits(32) if st.button("Roll this dose", icon=":material/casino:") else None
    st.html(cards.effect(effect, rolled(effect, seed), book.table.glossary))
