"""One token's name, place and traits."""

from functools import partial

import streamlit as st

from blastmap.rules.kinds import KINDS
from blastmap.scenario import Token
from blastmap.scenario.edits.tokens import DeleteToken, DuplicateToken, SetToken
from blastmap.ui.component import row
from blastmap.ui.controls import Control, button, choice, declared, shown_values, text
from blastmap.workspace.view import View


def fields_of(token: Token, view: View, group: str) -> dict[str, Control]:
    """By name: its own three, and the traits that the rulebook uses for its kind."""
    book, scenario = view.book, view.scenario
    key, action = f"{group}-{token.id}", partial(SetToken, token=token.id)
    distance = scenario.show_distance(scenario.surface.between(scenario.strike.at, token.at)[1])
    checked = book.target(token.kind, token.traits).traits
    specs = [spec for spec in checked.specs().values() if KINDS[token.kind] in spec.categories]
    controls = [
        text(f"{key}-name", "Name", token.name, action(name="name")),
        choice(f"{key}-kind", "Is a", {k: k for k in KINDS}, token.kind, action(name="kind")),
        text(f"{key}-distance", "Distance", distance, action(name="distance")),
        *declared(
            key, specs, shown_values(checked, book.preset(token.kind) | token.traits), action
        ),
    ]
    return {control["action"]["name"]: control for control in controls}


def show(view: View, token: Token) -> None:
    fields, specs, id = (
        fields_of(token, view, "token"),
        view.book.trait_fields.specs(),
        str(token.id),
    )
    row(fields.pop("name"))
    row(fields.pop("distance"), fields.pop("kind"))
    row(*(field for name, field in fields.items() if not specs[name].rare), style="pairs")
    if rare := [field for name, field in fields.items() if specs[name].rare]:
        with st.expander("More"):
            row(*rare, style="pairs")
    row(
        button(f"duplicate-token-{id}", "Duplicate", DuplicateToken(token=id)),
        button(f"delete-token-{id}", "Delete", DeleteToken(token=id)),
    )
