"""A dose that no strike on the map gives: for chosen tokens, or worked out for anyone."""

from functools import partial

import streamlit as st

from blastmap.rules.kinds import KINDS
from blastmap.simulate.hits import rolled
from blastmap.ui import cards, markup
from blastmap.ui.component import row
from blastmap.ui.controls import button, declared, shown_values, switch
from blastmap.workspace.commands.choosing import MarkToken
from blastmap.workspace.commands.dosing import GiveTheDose, RollDose, SetDose
from blastmap.workspace.view import View

MOST_PEOPLE_LISTED = 60


def show(view: View) -> None:
    book, fields = view.book, view.book.dose_fields
    assert fields
    people = [token for token in view.scenario.tokens if KINDS[token.kind] == "person"]
    marked = [token for token in people if token.id in view.choices.marked]
    typed = view.choices.doses.get(book.name, {})
    dose, action = fields.of(typed, book), partial(SetDose, rules=book.name)
    own = book.trait_fields.specs() if marked else {}
    values, specs = (
        shown_values(dose, typed),
        [s for s in fields.specs().values() if s.name not in own],
    )
    if people:
        markup.quiet("Tick who takes it, or nobody to work it out for someone else.")
        ticks = (
            switch(f"dosed-{t.id}", t.name, t in marked, MarkToken(token=str(t.id)))
            for t in people[:MOST_PEOPLE_LISTED]
        )
        row(*ticks, key="dosed", style="pairs")
    usual = declared("dose", book, [spec for spec in specs if not spec.rare], values, action)
    row(*usual, key="dose", style="pairs")
    if rare := [spec for spec in specs if spec.rare]:
        with st.expander("More"):
            row(*declared("dose", book, rare, values, action), key="rare dose", style="pairs")
    if marked:
        row(button("give-dose", "Give the dose", GiveTheDose(rules=book.name), style="primary"))
        markup.quiet("Each takes it with their own traits, and it goes in the log.")
        return
    row(button("roll-dose", "Roll this dose", RollDose(), icon="casino"))
    effect = book.dose(dose)
    st.html(cards.effect(effect, rolled(effect, view.choices.dose_seed), book.table.glossary))
