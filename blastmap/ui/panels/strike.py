"""The controls that are always in view: where, how large, which burst, whose rules."""

import streamlit as st

from blastmap.errors import BlastmapError
from blastmap.geometry.places import parse_place
from blastmap.geometry.worlds import EARTH, FLAT
from blastmap.rules import RULEBOOKS
from blastmap.rules.fields import Value
from blastmap.scenario import edits
from blastmap.scenario.pieces import BOTH
from blastmap.ui import inputs
from blastmap.ui.desk import Desk


def show(desk: Desk) -> None:
    scenario = desk.scenario
    if len(scenario.strikes) > 1:
        names = dict(enumerate(strike.name for strike in scenario.strikes))
        inputs.choice(
            "strike", "Strike", names, scenario.selected, lambda n: desk.adjust(selected=n)
        )
    with st.container(key="place-row"):
        _place(desk)
    with st.container(horizontal=True, wrap=False, key="weapon-row"):
        if desk.book.first_yield:
            with st.container(horizontal=True, width="stretch", key="yield-row"):
                _yield(desk)
        with st.container(width="stretch"):
            _rules(desk)
    if desk.book.bursts:
        _burst(desk)
    show_options(desk, rare=False)


def show_options(desk: Desk, *, rare: bool) -> None:
    strike, weapon = desk.scenario.strike, desk.simulation.selected[0].weapon

    def change(name: str, value: Value) -> None:
        desk.edit(edits.change_strike, options=desk.scenario.strike.options | {name: value})

    if specs := [spec for spec in weapon.options.specs().values() if spec.rare == rare]:
        values = inputs.shown_values(weapon.options, strike.options)
        inputs.declared("rare" if rare else "option", specs, values, change)


def _place(desk: Desk) -> None:
    def move(typed: str) -> None:
        if not typed:
            raise BlastmapError("Type a place, or click the map.")
        place = parse_place(typed, desk.simulation.world)
        desk.edit(edits.change_strike, at=place.at, town=place.town or None)

    strike, world = desk.scenario.strike, desk.simulation.world
    accepts = "A town, coordinates or a map link" if world == EARTH else "Latitude, longitude"
    if desk.scenario.world == FLAT:
        accepts = "Pixels right, pixels down"
    inputs.text(
        *("place", "Ground zero", strike.town or world.show(strike.at), move),
        placeholder=accepts,
        help=f"The spot under the blast. {accepts}; or click the map, or drag the pin.",
    )


def _yield(desk: Desk) -> None:
    def change(typed: str) -> None:
        desk.book.kilotons(typed)
        desk.edit(edits.change_strike, yield_=typed)

    def pick() -> None:
        inputs.clear("yield")
        desk.attempt(change, st.session_state.presets)

    scenario, book = desk.scenario, desk.book
    with st.container(width="stretch"):
        inputs.text(
            *(
                "yield",
                "Yield",
                scenario.strike.yield_ or "",
                change,
                (scenario.selected, book.name),
            ),
            help="The size of the blast, as a weight of TNT: 500 lb, 20 kt (kilotons), 1.5 Mt "
            f"(megatons), then Gt and Tt. {book.yield_help}",
        )
    st.menu_button("Presets", book.yields, key="presets", on_click=pick)


def _rules(desk: Desk) -> None:
    def change(rules: str) -> None:
        before = desk.scenario.strike.yield_
        desk.edit(edits.change_rules, rules)
        after = desk.scenario.strike.yield_
        if before and after and before != after:
            st.toast(f"{desk.book.title} has no such yield, so it is now {after}.")

    inputs.choice(
        *("rules", "Rulebook", {name: book.title for name, book in RULEBOOKS.items()}),
        *(desk.scenario.strike.rules, change),
        help="The game whose tables give every figure.",
    )


def _burst(desk: Desk) -> None:
    def change(burst: str) -> None:
        versus = desk.scenario.strike.versus
        kept = versus if versus and not versus.burst else None
        desk.edit(edits.change_strike, burst=burst, versus=kept)
        if burst == BOTH and not desk.scenario.tokens:
            desk.next_tab = "Compare"

    strike, bursts = desk.scenario.strike, desk.book.bursts
    titles = {word: word.replace("-", " ").capitalize() for word in bursts}
    if {"ground", "air"} <= bursts.keys():
        titles[BOTH] = "Both"
    inputs.segments(
        *("burst", "Burst", titles),
        *(BOTH if strike.compares_bursts else desk.simulation.selected[0].weapon.burst, change),
        help="A groundburst digs a crater. An airburst digs none, but reaches farther. Both lays "
        "one over the other, with the airburst dashed.",
    )
