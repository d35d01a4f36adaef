"""The Weapon tab: what the rulebook knows of it, the rarer options, and house rules."""

import streamlit as st

from blastmap.scenario.edits.settings import DropHouseRules
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import button, note
from blastmap.ui.panels import importing, strike
from blastmap.workspace.commands.downloads import DownloadTable
from blastmap.workspace.view import View


def show(view: View) -> None:
    book, weapon = view.book, view.simulation.selected[0].weapon
    if facts := list(book.facts(weapon)):
        markup.grid(facts, header=False)
    if view.scenario.strike.went_off is None:
        strike.show_options(view, rare=True)
    if book.table_file:
        with st.expander("House rules", expanded=bool(view.scenario.house_rules)):
            _house_rules(view)
    if book.table.credit:
        markup.quiet(f"Figures from {book.table.credit}. blastmap is an unofficial game aid.")


def _house_rules(view: View) -> None:
    rules = view.book.name
    markup.quiet("Download the table, change its figures in a text editor, and load it.")
    download = button(
        "get-table", "Download the table", DownloadTable(rules=rules), icon="download"
    )
    row(download, importing.signpost("Load house rules…"), style="wrapping")
    for name in view.scenario.house_rules:
        row(
            note(f"house-{name}", f"{view.simulation.rulebooks[name].title} has house rules."),
            button(f"drop-{name}", "Go back to the printed table", DropHouseRules(rules=name)),
        )
