"""The controls that are always in view: where, how large, which burst, whose rules."""

import re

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
from blastmap.writers.results import literal


def show(desk: Desk) -> None:
    scenario = desk.scenario
    if len(scenario.strikes) > 1:
        names = dict(enumerate(strike.name for strike in scenario.strikes))
        inputs.choice(
            "strike", "Strike", names, scenario.selected, lambda n: desk.adjust(selected=n)
        )
    with st.container():
        _place(desk)
    with inputs.row():
        if desk.book.first_yield:
            with st.container(horizontal=True, width="stretch", key="yield-row"):
                _yield(desk)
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
    scenario, world = desk.scenario, desk.simulation.world

    def move(typed: str) -> None:
        if not typed:
            raise BlastmapError("Type a place, or click the map.")
        place = parse_place(typed, world)
        desk.edit(edits.relocate, scenario.selected, place, desk.placed_by_distance)

    accepts = "A town, coordinates or a map link" if world == EARTH else "Latitude, longitude"
    if scenario.world == FLAT:
        accepts = "Pixels right, pixels down"
    meaning = f"The spot under the blast. {accepts}; or click the map, or drag the pin."
    place = scenario.strike.place_on(world)
    inputs.text("place", "Ground zero", place, move, placeholder=accepts, help=meaning)


def _yield(desk: Desk) -> None:
    scenario, book, edit = desk.scenario, desk.book, desk.strike_editor()

    def change(typed: str) -> None:
        try:
            book.kilotons(typed)
        except BlastmapError as error:
            raise BlastmapError(_with_titles(str(error))) from None
        edit(yield_=typed)

    def pick() -> None:
        inputs.clear("yield")
        desk.attempt(change, st.session_state.presets)

    meaning = (
        "The size of the blast, as a weight of TNT: 500 lb, 20 kt (kilotons), 1.5 Mt (megatons), "
        f"then Gt and Tt. {book.yield_help}"
    )
    about = scenario.selected, book.name
    inputs.text("yield", "Yield", scenario.strike.yield_ or "", change, about, help=meaning)
    # House rules can name a preset, and a menu reads its entries as Markdown.
    st.menu_button("Presets", book.yields, key="presets", on_click=pick, format_func=literal)


def _with_titles(message: str) -> str:
    """The command knows rulebooks by name, and the page by title."""
    names = "|".join(map(re.escape, sorted(RULEBOOKS, key=len, reverse=True)))
    return re.sub(f"“.*?”|({names})", lambda m: RULEBOOKS[m[1]].title if m[1] else m[0], message)


def _rules(desk: Desk) -> None:
    def change(rules: str) -> None:
        # A yield that the last rulebook refused may be why the GM is changing it.
        wanted = inputs.typed_in("yield").strip() or None
        desk.edit(edits.change_rules, rules, wanted)
        after = desk.scenario.strike.yield_
        if wanted and after and wanted != after:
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
