"""A row for each token, with its verdict. One at a time opens to its effects and its editor."""

from collections.abc import Iterator
from itertools import chain

import streamlit as st

from blastmap.scenario import Token
from blastmap.scenario.crews import by_crew
from blastmap.scenario.edits.tokens import DeleteToken, DuplicateToken, Halt
from blastmap.server.attachments import FOR_THE_GM
from blastmap.server.portraits import Portraits
from blastmap.simulate import Fate, resolve
from blastmap.ui import cards
from blastmap.ui.component import row
from blastmap.ui.controls import Control, button, entry, note, pager, switch
from blastmap.ui.panels import cover, harm, log, players, token_editor
from blastmap.workspace.commands.choosing import Choose, MarkToken, OpenToken, TurnPartyPage
from blastmap.workspace.commands.clock import Heal
from blastmap.workspace.commands.pieces import TOKENS_A_PAGE
from blastmap.workspace.commands.plotting import Plot
from blastmap.workspace.view import View
from blastmap.writers.verdicts import standing, verdict
from blastmap.writers.whereabouts import whereabouts


def show(view: View) -> None:
    scenario, chosen = view.scenario, view.choices
    ids = [token.id for token in by_crew(scenario.tokens)]
    page = min(chosen.party_page, (len(ids) - 1) // TOKENS_A_PAGE)
    if chosen.open_token in ids:
        page = ids.index(chosen.open_token) // TOKENS_A_PAGE
    listed = ids[page * TOKENS_A_PAGE : (page + 1) * TOKENS_A_PAGE]
    places = {token.id: place for place, token in enumerate(scenario.tokens)}
    fates = list(resolve(view.simulation, [places[id] for id in listed], as_odds=True))
    portraits = st.session_state.setdefault("portraits", Portraits(FOR_THE_GM))
    addresses = portraits.addresses(fate.token for fate in fates)
    entries = [
        [_entry(view, fate) | _looks(fate.token, addresses), *_eye(view, fate.token)]
        for fate in fates
    ]
    style = "stack" + " with-eyes" * view.minds_secrets
    cut = listed.index(chosen.open_token) + 1 if chosen.open_token in listed else 0
    row(*pager("party-page", "Tokens listed", page, TOKENS_A_PAGE, len(ids), TurnPartyPage))
    if (count := len(set(chosen.marked) & set(ids))) > 1:
        clear = button("unmark", "Select none", Choose(name="marked", value=()), style="plain")
        row(note("marked", f"{count} selected. Drag one to move them all."), clear)
    players.show_party(view)
    with st.container(key="list-roster"):
        row(*chain(*entries[: cut or None]), key="roster", style=style)
        if cut:
            with st.container(key="opened"):
                _opened(view, fates[cut - 1])
            row(*chain(*entries[cut:]), key="rest of the roster", style=style)


def _eye(view: View, token: Token) -> list[Control]:
    return players.eye(view, "tokens", token.id, token.name, is_secret=token.is_secret)


def _looks(token: Token, addresses: dict[str, str]) -> Control:
    return {"colour": token.colour, "picture": token.picture and addresses[token.picture.digest]}


def _entry(view: View, fate: Fate) -> Control:
    token, scenario, id = fate.token, view.scenario, str(fate.token.id)
    about = whereabouts(scenario, fate)
    if token.inside:
        about = f"in {scenario.names[token.inside]}"
    lines = [(total.side, *verdict(total)) for total in fate.totals]
    if scenario.clock is not None:
        coming = "Still to come"
        if fate.nearest_hits and not token.inside and len(scenario.strikes) > 1:
            # The distance is from a strike that has yet to do the harm on the first line.
            coming, about = f"{coming}, {about}", ""
        odds = [(side or coming, headline, rest) for side, headline, rest in lines]
        lines = [("", *standing(scenario, token)), *(odds if fate.nearest_hits else ())]
    is_open = id == view.choices.open_token
    style = "passenger" * bool(token.inside) + " marked" * (id in view.choices.marked)
    action = OpenToken(value=None if is_open else id)
    shifted = {"shifted": MarkToken(token=id).to_json()}
    return (
        entry(f"token-{id}", token.name, about, lines, action, is_open=is_open, style=style)
        | shifted
    )


def _opened(view: View, fate: Fate) -> None:
    token, scenario = fate.token, view.scenario
    row(*(each | {"style": "plain"} for each in _tools(view, token)), key="token", style="tools")
    if view.choices.is_editing:
        if scenario.clock is not None:
            harm.show_editor(view, token)
        token_editor.show(view, token)
    cover.show(view, token)
    harm.show_treatments(view, token)
    log.show_latest(view, token)
    if fate.nearest_hits or scenario.clock is None:
        st.html(cards.body(fate, view.simulation))


def _tools(view: View, token: Token) -> Iterator[Control]:
    id, is_editing, figures = str(token.id), view.choices.is_editing, view.scenario.standing(token)
    edit = Choose(name="is_editing", value=not is_editing)
    yield button(
        "edit-token", "Done" if is_editing else "Edit", edit, icon="check" if is_editing else "edit"
    )
    if figures.damage or figures.kills or figures.conditions:
        yield button(f"heal-{id}", "Heal", Heal(token=id), icon="healing")
    if token.route:
        yield button(f"halt-{id}", "Halt", Halt(token=id), icon="stop_circle")
    elif not figures.is_gone:
        yield button(f"route-{id}", "Route", Plot(value="route", token=id), icon="route")
    if len(view.scenario.tokens) > 1:
        meaning = (
            "Selected tokens are dragged together, and share a route. Shift-click selects too."
        )
        yield switch(
            f"mark-{id}", "Select", id in view.choices.marked, MarkToken(token=id), help=meaning
        )
    yield button(
        f"duplicate-token-{id}", "Duplicate", DuplicateToken(token=id), icon="content_copy"
    )
    yield button(f"delete-token-{id}", "Delete", DeleteToken(token=id), icon="delete")
