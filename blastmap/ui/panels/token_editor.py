"""One token's name, place, looks and traits."""

from functools import partial

import streamlit as st

from blastmap.render.style import TOKEN_COLOUR
from blastmap.rules.kinds import KINDS
from blastmap.scenario import Token
from blastmap.scenario.crews import can_hold
from blastmap.scenario.edits.looks import RemovePicture, SetPicture
from blastmap.scenario.edits.tokens import SetToken
from blastmap.scenario.naming import told_apart
from blastmap.ui.component import row
from blastmap.ui.controls import (
    Control,
    button,
    choice,
    declared,
    picture_button,
    shown_values,
    swatches,
    text,
)
from blastmap.workspace.view import View

COLOURS = {
    "": "The usual purple",
    "#d62728": "Red",
    "#f08c00": "Orange",
    "#2b9348": "Green",
    "#1f6fd0": "Blue",
    "#222222": "Black",
}


def fields_of(token: Token, view: View, group: str) -> dict[str, Control]:
    """By name: its own, and the traits that the rulebook uses for its kind."""
    book, scenario = view.book, view.scenario
    key, action = f"{group}-{token.id}", partial(SetToken, token=token.id)
    _, distance_m = scenario.surface.between(scenario.strike.at, token.at)
    distance = scenario.show_distance(distance_m, exactly=True)
    target = book.target(token.kind, token.traits)
    specs = [spec for spec in target.traits.specs().values() if target.category in spec.categories]
    values = shown_values(target.traits, book.preset(token.kind) | token.traits)
    implied = book.implied(scenario.strike.weapon(scenario.rulebooks), target)
    values |= {name: value for name, value in implied.items() if values[name] is None}
    controls = [
        text(f"{key}-name", "Name", token.name, action(name="name")),
        choice(f"{key}-kind", "Is a", {k: k for k in KINDS}, token.kind, action(name="kind")),
        text(f"{key}-distance", "Distance", distance, action(name="distance")),
        *declared(key, book, specs, values, action),
    ]
    if containers := [other for other in scenario.tokens if can_hold(other, token)]:
        names = zip((c.id for c in containers), told_apart(c.name for c in containers), strict=True)
        titles = {"": "nothing", **dict(names)}
        controls.append(
            choice(f"{key}-in", "Inside", titles, token.inside or "", action(name="inside"))
        )
    return {control["action"]["name"]: control for control in controls}


def show(view: View, token: Token) -> None:
    fields, specs = fields_of(token, view, "token"), view.book.trait_fields.specs()
    row(fields.pop("name"), fields.pop("kind"))
    row(*(fields.pop(name) for name in ("distance", "inside") if name in fields), key="whereabouts")
    row(*_looks(token), key="looks", style="wrapping")
    row(*(field for name, field in fields.items() if not specs[name].rare), style="pairs")
    if rare := [field for name, field in fields.items() if specs[name].rare]:
        with st.expander("More"):
            row(*rare, style="pairs")


def _looks(token: Token) -> list[Control]:
    id, key = str(token.id), f"token-{token.id}"
    colour = SetToken(token=id, name="colour")
    controls = [
        swatches(f"{key}-colour", "Colour", COLOURS, token.colour or "", colour, TOKEN_COLOUR),
        picture_button(f"{key}-picture", "Picture", SetPicture(token=id), icon="add_a_photo"),
    ]
    if token.picture:
        remove, style = RemovePicture(token=id), "plain unlabelled"
        controls.append(button(f"{key}-bare", "Remove picture", remove, icon="close", style=style))
    return controls
