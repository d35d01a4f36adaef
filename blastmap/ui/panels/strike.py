"""The controls that are always in view: where, how large, which burst, whose rules."""

import streamlit as st

from blastmap.errors import BlastmapError
from blastmap.formats.results import literal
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
    index, weapon = desk.scenario.selected, desk.simulation.selected[0].weapon

    def change(name: str, value: Value) -> None:
        options = desk.scenario.strikes[index].options | {name: value}
        desk.edit(edits.change_strike, index, options=options)

    if specs := [spec for spec in weapon.options.specs().values() if spec.rare == rare]:
        values = inputs.shown_values(weapon.options, desk.scenario.strike.options)
        inputs.declared("rare" if rare else "option", specs, values, change)


def _place(desk: Desk) -> None:
    scenario, world, edit = desk.scenario, desk.simulation.world, desk.strike_editor()

    def move(typed: str) -> None:
        if not typed:
            raise BlastmapError("Type a place, or click the map.")
        place = parse_place(typed, world)
        edit(at=place.at, town=place.town or None)

    accepts = "A town, coordinates or a map link" if world == EARTH else "Latitude, longitude"
    if scenario.world == FLAT:
        accepts = "Pixels right, pixels down"
    meaning = f"The spot under the blast. {accepts}; or click the map, or drag the pin."
    place = scenario.strike.place_on(world)
    inputs.text("place", "Ground zero", place, move, placeholder=accepts, help=meaning)


def _yield(desk: Desk) -> None:
    scenario, book, edit = desk.scenario, desk.book, desk.strike_editor()

    def change(typed: str) -> None:
        book.kilotons(typed)
        edit(yield_=typed)

    def pick() -> None:
        inputs.clear("yield")
        desk.attempt(change, st.session_state.presets)

    meaning = (
        "The size of the blast, as a weight of TNT: 500 lb, 20 kt (kilotons), 1.5 Mt (megatons), "
        f"then Gt and Tt. {book.yield_help}"
    )
    with st.container(width="stretch"):
        about = scenario.selected, book.name
        inputs.text("yield", "Yield", scenario.strike.yield_ or "", change, about, help=meaning)
    # House rules can name a preset, and a menu reads its entries as Markdown.
    st.menu_button("Presets", book.yields, key="presets", on_click=pick, format_func=literal)


def _rules(desk: Desk) -> None:
    def change(rules: str) -> None:
        before = desk.scenario.strike.yield_
        desk.edit(edits.change_rules, rules)
        after = desk.scenario.strike.yield_
        if before and after and before != after:
            st.toast(f"{desk.book.title} has no such yield, so it is now {after}.")

    titles = {name: book.title for name, book in RULEBOOKS.items()}
    meaning = "The game whose tables give every figure."
    inputs.choice("rules", "Rulebook", titles, desk.scenario.strike.rules, change, help=meaning)


def _burst(desk: Desk) -> None:
    strike, bursts, edit = desk.scenario.strike, desk.book.bursts, desk.strike_editor()

    def change(burst: str) -> None:
        keeps_versus = burst != BOTH and strike.versus and not strike.versus.burst
        edit(burst=burst, versus=strike.versus if keeps_versus else None)
        if burst == BOTH and not desk.scenario.tokens:
            desk.next_tab = "Compare"

    titles = {word: word.replace("-", " ").capitalize() for word in bursts}
    if {"ground", "air"} <= bursts.keys():
        titles[BOTH] = "Both"
    burst = BOTH if strike.compares_bursts else desk.simulation.selected[0].weapon.burst
    meaning = (
        "A groundburst digs a crater. An airburst digs none, but reaches farther. Both lays one "
        "over the other, with the airburst dashed."
    )
    inputs.segments("burst", "Burst", titles, burst, change, help=meaning)
