"""A row for each token, with its verdict. One at a time opens to its effects and its editor."""

import streamlit as st

from blastmap.rules.kinds import KINDS
from blastmap.scenario import Scenario
from blastmap.scenario.crews import by_crew
from blastmap.scenario.edits.tokens import DeleteToken, DuplicateToken, TakeBackDoses
from blastmap.simulate import Fate, resolve
from blastmap.ui import cards
from blastmap.ui.component import row
from blastmap.ui.controls import Control, button, entry, pager
from blastmap.ui.panels import token_editor
from blastmap.workspace.commands.choosing import Choose, OpenToken, TurnPartyPage
from blastmap.workspace.commands.pieces import TOKENS_A_PAGE
from blastmap.workspace.view import View
from blastmap.writers.verdicts import verdict


def show(view: View) -> None:
    scenario, chosen = view.scenario, view.choices
    ids = [token.id for token in by_crew(scenario.tokens)]
    page = min(chosen.party_page, (len(ids) - 1) // TOKENS_A_PAGE)
    if chosen.open_token in ids:
        page = ids.index(chosen.open_token) // TOKENS_A_PAGE
    listed = ids[page * TOKENS_A_PAGE : (page + 1) * TOKENS_A_PAGE]
    places = {token.id: place for place, token in enumerate(scenario.tokens)}
    fates = list(resolve(view.simulation, [places[id] for id in listed]))
    entries = [_entry(fate, scenario, is_open=fate.token.id == chosen.open_token) for fate in fates]
    cut = listed.index(chosen.open_token) + 1 if chosen.open_token in listed else 0
    row(*pager("party-page", page, TOKENS_A_PAGE, len(ids), TurnPartyPage))
    with st.container(key="roster"):
        row(*entries[: cut or None], key="roster", style="stack")
        if cut:
            with st.container(key="opened"):
                _opened(view, fates[cut - 1])
            row(*entries[cut:], key="rest of the roster", style="stack")


def _entry(fate: Fate, scenario: Scenario, *, is_open: bool) -> Control:
    token = fate.token
    about = scenario.show_distance(fate.distance_m)
    if token.inside:
        about = f"in {scenario.names[token.inside]}"
    return entry(
        f"token-{token.id}",
        token.name,
        about,
        [(total.side, *verdict(total)) for total in fate.totals],
        OpenToken(value=None if is_open else token.id),
        is_open=is_open,
        style=KINDS[token.kind] + " passenger" * bool(token.inside),
    )


def _opened(view: View, fate: Fate) -> None:
    id, is_editing = str(fate.token.id), view.choices.is_editing
    edit = Choose(name="is_editing", value=not is_editing)
    buttons = [
        button(
            "edit-token",
            "Done" if is_editing else "Edit",
            edit,
            icon="check" if is_editing else "edit",
        ),
        button(f"duplicate-token-{id}", "Duplicate", DuplicateToken(token=id), icon="content_copy"),
        button(f"delete-token-{id}", "Delete", DeleteToken(token=id), icon="delete"),
    ]
    if fate.token.doses:
        buttons.append(button(f"undose-{id}", "Take back its doses", TakeBackDoses(token=id)))
    row(*(each | {"style": "plain"} for each in buttons), key="token", style="tools")
    if is_editing:
        token_editor.show(view, fate.token)
    st.html(cards.body(fate, view.simulation))
