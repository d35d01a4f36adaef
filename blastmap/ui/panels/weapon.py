"""The Weapon tab: what the rulebook knows of it, the rarer options, and house rules."""

import streamlit as st

from blastmap.scenario import Scenario
from blastmap.ui import inputs
from blastmap.ui.desk import Desk
from blastmap.ui.panels import importing, strike


def show(desk: Desk) -> None:
    book, weapon = desk.book, desk.simulation.selected[0].weapon
    if facts := list(book.facts(weapon)):
        inputs.grid(facts, header=False)
    strike.show_options(desk, rare=True)
    if book.table_file:
        with st.expander("House rules", expanded=book.is_house_ruled):
            _house_rules(desk)
    if book.table.credit:
        inputs.quiet(f"Figures from {book.table.credit}. blastmap is an unofficial game aid.")


def _house_rules(desk: Desk) -> None:
    book = desk.book

    def drop() -> None:
        others = {k: v for k, v in desk.scenario.house_rules.items() if k != book.name}
        desk.edit(Scenario.but, house_rules=others)

    inputs.quiet("Download the table, change its figures in a text editor, and load it here.")
    st.download_button(
        "Download the table", book.table_text, f"{book.name}.toml", on_click="ignore"
    )
    importing.show(desk, "house-rules", "Load an edited table", ["toml"])
    if book.is_house_ruled:
        st.button("Go back to the printed table", on_click=desk.attempt, args=(drop,))
