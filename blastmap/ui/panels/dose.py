"""The radiation procedure alone, for a dose that no strike on the map gives."""

from functools import partial

import streamlit as st

from blastmap.simulate.effects import rolled
from blastmap.ui import cards
from blastmap.ui.component import row
from blastmap.ui.controls import button, declared, shown_values
from blastmap.workspace.commands.choosing import RollDose, SetDose
from blastmap.workspace.view import View


def show(view: View) -> None:
    book, fields = view.book, view.book.dose_fields
    assert fields
    typed = view.choices.doses.get(book.name, {})
    dose, action = fields.of(typed, book), partial(SetDose, rules=book.name)
    values, specs = shown_values(dose, typed), fields.specs().values()
    row(*declared("dose", [spec for spec in specs if not spec.rare], values, action), style="pairs")
    if rare := [spec for spec in specs if spec.rare]:
        with st.expander("More"):
            row(*declared("dose", rare, values, action), style="pairs")
    row(button("roll-dose", "Roll this dose", RollDose(), icon="casino"))
    effect = book.dose(dose)
    st.html(cards.effect(effect, rolled(effect, view.choices.dose_seed), book.table.glossary))
