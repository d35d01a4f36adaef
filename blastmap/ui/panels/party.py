"""The Party tab: who is there, and what happens to them."""

import streamlit as st

from blastmap.rules.kinds import KINDS
from blastmap.scenario.edits.settings import Roll, SetSeed
from blastmap.simulate import resolve
from blastmap.ui import cards, markup
from blastmap.ui.component import row
from blastmap.ui.controls import button, choice, pager, text
from blastmap.ui.panels import dose, token_editor
from blastmap.workspace.commands.choosing import Choose, TurnPartyPage
from blastmap.workspace.commands.pieces import TOKENS_A_PAGE, PlaceToken
from blastmap.workspace.view import View


def show(view: View) -> None:
    _add(view)
    if view.scenario.tokens:
        _roll(view)
        _cards(view, _page(view))
    else:
        markup.quiet(
            "What happens to the party? Type how far out they are and press Enter, or choose "
            "+ Token and click the map."
        )
    chart = st.expander("Damage and dose by distance", key="falloff", on_change="rerun")
    if chart.open:
        from blastmap.charts import falloff_chart

        dark = st.context.theme.type == "dark"
        chart.altair_chart(falloff_chart(view.simulation, width=255, dark=dark), width="content")
    if view.book.dose_fields:
        calculator = st.expander("A dose from another source", key="dose", on_change="rerun")
        if calculator.open:
            with calculator:
                dose.show(view)


def _add(view: View) -> None:
    row(
        text(
            "add-token",
            "Add a token at",
            "",
            PlaceToken(),
            placeholder="a distance: 12 km",
            help="A token is a person, vehicle or building. This is its distance from ground "
            "zero, such as 12 km, 700 yd or 2 mi.",
            empties=True,
            companion="kind",
            style="wide",
        ),
        choice(
            "kind",
            "Kind",
            {kind: kind for kind in KINDS},
            view.choices.kind,
            Choose(name="kind"),
            help="Gives a new token its starting armour, size and so on.",
            style="wide",
        ),
        button(
            "table",
            "Table",
            Choose(name="is_table_open", value=not view.choices.is_table_open),
            icon="table",
        ),
    )


def _roll(view: View) -> None:
    seed = "" if view.scenario.seed is None else str(view.scenario.seed)
    row(
        button("roll", "Roll for everyone", Roll(), icon="casino", style="primary", answers="seed"),
        text(
            "seed",
            "Seed",
            seed,
            SetSeed(),
            placeholder="seed",
            style="unlabelled",
            companion="roll",
        ),
    )


def _page(view: View) -> range:
    """The tokens to list. An open token is always among them."""
    ids, chosen = [token.id for token in view.scenario.tokens], view.choices
    page = min(chosen.party_page, (len(ids) - 1) // TOKENS_A_PAGE)
    if chosen.open_token in ids:
        page = ids.index(chosen.open_token) // TOKENS_A_PAGE
    row(*pager("party-page", page, TOKENS_A_PAGE, len(ids), TurnPartyPage))
    return range(page * TOKENS_A_PAGE, min(len(ids), (page + 1) * TOKENS_A_PAGE))


def _cards(view: View, indices: range) -> None:
    for index, fate in zip(indices, resolve(view.simulation, indices), strict=True):
        id = fate.token.id
        is_open = id == view.choices.open_token
        edit = button(
            f"edit-{id}",
            "Done" if is_open else "Edit",
            Choose(name="open_token", value=None if is_open else id),
            icon="check" if is_open else "edit",
            style="plain",
        )
        with st.container(key=f"card-{index}"):
            with st.container(horizontal=True, wrap=False):
                st.html(cards.heading(fate, view.simulation))
                row(edit, width="content")
            if is_open:
                token_editor.show(view, fate.token)
            st.html(cards.body(fate, view.simulation))
