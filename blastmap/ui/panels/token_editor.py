"""One token's name, place and traits."""

import streamlit as st

from blastmap.rules import AnyRulebook
from blastmap.rules.fields import Spec, Value
from blastmap.rules.kinds import KINDS
from blastmap.scenario import Token, edits
from blastmap.ui import inputs
from blastmap.ui.desk import Desk


def traits_of(token: Token, book: AnyRulebook) -> tuple[list[Spec], dict[str, Value]]:
    """The traits that a rulebook uses for this kind of token, and their values."""
    checked = book.target(token.kind, token.traits).traits
    specs = [spec for spec in checked.specs().values() if KINDS[token.kind] in spec.categories]
    return specs, inputs.shown_values(checked, book.preset(token.kind) | token.traits)


def show(desk: Desk, index: int, distance_m: float) -> None:
    def change(**changes: object) -> None:
        desk.edit(edits.change_token, index, **changes)
        if token.name in desk.placed_by_distance:
            desk.placed_by_distance.add(desk.scenario.tokens[index].name)

    def change_trait(name: str, value: Value) -> None:
        change(traits=desk.scenario.tokens[index].traits | {name: value})

    def move(typed: str) -> None:
        desk.edit(edits.move_token_to, index, typed)

    def delete() -> None:
        desk.edit(edits.delete_token, index)
        desk.open_token = None

    token = desk.scenario.tokens[index]
    specs, values = traits_of(token, desk.book)
    inputs.text("token-name", "Name", token.name, lambda name: change(name=name), index)
    with inputs.row():
        distance = desk.scenario.show_distance(distance_m)
        inputs.text("token-distance", "Distance", distance, move, index)
        kinds = {kind: kind for kind in KINDS}
        inputs.choice("token-kind", "Is a", kinds, token.kind, lambda kind: change(kind=kind))
    inputs.declared("trait", [spec for spec in specs if not spec.rare], values, change_trait)
    if rare := [spec for spec in specs if spec.rare]:
        with st.expander("More"):
            inputs.declared("more", rare, values, change_trait)
    with st.container(horizontal=True):
        st.button(
            "Duplicate", on_click=desk.attempt, args=(desk.edit, edits.duplicate_token, index)
        )
        st.button("Delete", on_click=desk.attempt, args=(delete,))
