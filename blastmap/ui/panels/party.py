"""The Party tab: who is there, and what happens to them."""

import secrets

import streamlit as st

from blastmap.errors import BlastmapError, quoted
from blastmap.rules.kinds import KINDS
from blastmap.scenario import Scenario, edits
from blastmap.simulate import resolve
from blastmap.ui import cards, inputs
from blastmap.ui.desk import Desk
from blastmap.ui.panels import dose, token_editor, token_table

TOKENS_A_PAGE = 8


def show(desk: Desk) -> None:
    _add(desk)
    if desk.scenario.tokens:
        _roll(desk)
        _cards(desk, _page(desk))
    else:
        inputs.quiet(
            "What happens to the party? Type how far out they are and press Enter, or choose "
            "+ Token and click the map."
        )
    chart = st.expander("Damage and dose by distance", key="falloff", on_change="rerun")
    if chart.open:
        from blastmap.charts import falloff_chart

        dark = st.context.theme.type == "dark"
        chart.altair_chart(falloff_chart(desk.simulation, width=255, dark=dark), width="content")
    if desk.book.dose_fields:
        calculator = st.expander("A dose from another source", key="dose", on_change="rerun")
        if calculator.open:
            with calculator:
                dose.show(desk)


def _add(desk: Desk) -> None:
    def add(typed: str) -> None:
        if typed:
            desk.edit(edits.add_token_at, desk.kind, typed)
            desk.placed_by_distance.add(desk.scenario.tokens[-1].name)
            st.session_state.party_page = _last_page(desk)
            inputs.empty("add-token")

    with inputs.row():
        inputs.text(
            "add-token",
            "Add a token at",
            "",
            add,
            placeholder="a distance: 12 km",
            help="A token is a person, vehicle or building. This is its distance from ground "
            "zero, such as 12 km, 700 yd or 2 mi.",
        )
        inputs.choice(
            "kind",
            "Kind",
            {kind: kind for kind in KINDS},
            desk.kind,
            lambda kind: setattr(desk, "kind", kind),
            help="Gives a new token its starting armour, size and so on.",
        )


def _roll(desk: Desk) -> None:
    def reseed(typed: str) -> None:
        if typed and not (typed.isdecimal() and len(typed) < 16):
            raise BlastmapError(f"{quoted(typed)} is not a seed. Use a whole number, such as 42.")
        desk.edit(Scenario.but, seed=int(typed) if typed else None)

    seed = desk.scenario.seed
    with inputs.row():
        st.button(
            "Roll for everyone",
            type="primary",
            icon=":material/casino:",
            on_click=lambda: reseed(str(secrets.randbelow(1_000_000))),
        )
        inputs.text(
            "seed",
            "Seed",
            "" if seed is None else str(seed),
            reseed,
            placeholder="seed",
            icon=":material/tag:",
            label_visibility="collapsed",
        )
        if st.button("Table", icon=":material/table:", help="Edit all the tokens at once."):
            token_table.show(desk, desk.scenario, f"table-{secrets.token_hex(4)}")


def _last_page(desk: Desk) -> int:
    return -(-len(desk.scenario.tokens) // TOKENS_A_PAGE)


def _page(desk: Desk) -> range:
    """The tokens to list. An open token is always among them."""
    count = len(desk.scenario.tokens)
    pages = _last_page(desk)
    page = min(st.session_state.get("party_page", 1), pages)
    if desk.open_token is not None and desk.open_token < count:
        page = desk.open_token // TOKENS_A_PAGE + 1
    if pages > 1:
        if st.session_state.get("party_page") != page:
            st.session_state.party_page = page
        st.pagination(pages, key="party_page", on_change=setattr, args=(desk, "open_token", None))
    return range((page - 1) * TOKENS_A_PAGE, min(count, page * TOKENS_A_PAGE))


def _cards(desk: Desk, indices: range) -> None:
    for index, fate in zip(indices, resolve(desk.simulation, indices), strict=True):
        is_open = index == desk.open_token
        with st.container(key=f"card-{index}"):
            with st.container(horizontal=True, wrap=False):
                st.html(cards.heading(fate, desk.simulation))
                st.button(
                    "Done" if is_open else "Edit",
                    key=f"edit-{index}",
                    type="tertiary",
                    icon=":material/check:" if is_open else ":material/edit:",
                    on_click=setattr,
                    args=(desk, "open_token", None if is_open else index),
                )
            if is_open:
                token_editor.show(desk, index, fate.distance_m)
            st.html(cards.body(fate, desk.simulation))
