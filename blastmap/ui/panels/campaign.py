"""The Campaign tab: many strikes, and opening files, examples and earlier work."""

from datetime import datetime

import streamlit as st

from blastmap.scenario.edits.settings import RenameScenario, SetSeed, SetShowing
from blastmap.scenario.edits.strikes import DuplicateStrike, RenameStrike
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import button, menu, note, switch, text
from blastmap.ui.panels import importing
from blastmap.ui.session import own_tab
from blastmap.workspace.commands.campaigns import DeleteCampaign, NewCampaign, OpenExample, Reopen
from blastmap.workspace.commands.choosing import Choose
from blastmap.workspace.commands.downloads import Download
from blastmap.workspace.examples import examples
from blastmap.workspace.store import Header
from blastmap.workspace.view import View


def show(view: View) -> None:
    importing.show(view)
    _strikes(view)
    seed = "" if view.scenario.seed is None else str(view.scenario.seed)
    meaning = "The same seed rolls the same. If there is none, the first detonation picks one."
    row(
        text("name", "Scenario name", view.scenario.name, RenameScenario(), style="wide"),
        text("seed", "Seed", seed, SetSeed(), help=meaning),
    )
    row(
        button("save", "Save", Download(extension=".json", is_whole=True), icon="download"),
        button("new", "New", NewCampaign(), icon="add"),
        menu("examples", "Examples", examples(), OpenExample()),
    )
    _earlier_work(view)


def _strikes(view: View) -> None:
    scenario, strike = view.scenario, view.strike_id
    is_alone = len(scenario.strikes) == 1
    row(
        text("strike-name", "Strike name", scenario.strike.name, RenameStrike(strike=strike)),
        button("duplicate-strike", "Duplicate", DuplicateStrike(strike=strike)),
    )
    if is_alone and not scenario.merge:
        markup.quiet("For more strikes, choose + Strike and click the map.")
        return
    label, action = "Merge overlapping rings", SetShowing(name="merge")
    meaning = "Rings of one kind become one footprint, on the map and in exports."
    row(switch("merge", label, scenario.merge, action, help=meaning))


def _earlier_work(view: View) -> None:
    library = own_tab().library
    others = [h for h in library.headers() if h.is_work and h.id != view.header.id]
    if others or library.damaged_drafts:
        listing = st.expander("Earlier work", key="earlier", on_change="rerun")
        if listing.open:
            with listing:
                for header in others:
                    _earlier(header, is_doomed=header.id == view.choices.deleting)
                for fault in library.damaged_drafts:
                    markup.quiet(fault)
    markup.quiet("Your work is kept on this computer as you go, for this browser alone.")


def _earlier(header: Header, *, is_doomed: bool) -> None:
    key = f"earlier-{header.id}"
    about = f"{header.title}, {datetime.fromtimestamp(header.saved_at):%d %b %H:%M}"
    if is_doomed:
        about = f"Delete {header.title}? This cannot be undone."
        first = button(f"{key}-end", "Delete for good", DeleteCampaign(campaign=header.id))
        second = button(f"{key}-keep", "Keep", Choose(name="deleting"), style="plain")
    else:
        first = button(f"{key}-open", "Open", Reopen(campaign=header.id))
        doom = Choose(name="deleting", value=header.id)
        second = button(f"{key}-delete", "Delete", doom, style="plain")
    row(note(key, about), first, second, key=key)
