"""The controls that are always in view: where, how large, which burst, whose rules."""

from functools import partial

from blastmap.geometry.worlds import PIXELS
from blastmap.rules import RULEBOOKS
from blastmap.scenario.edits.strikes import SetOption, SetYield
from blastmap.scenario.pieces import BOTH
from blastmap.ui.component import row
from blastmap.ui.controls import Control, choice, declared, menu, segments, shown_values, text
from blastmap.ui.panels import clock
from blastmap.workspace.commands.namesakes import PickNamesake, TypePlace
from blastmap.workspace.commands.pieces import YIELD_CONTROL, ChooseBurst, ChooseRules
from blastmap.workspace.commands.throwing import Miss
from blastmap.workspace.view import View


def show(view: View) -> None:
    clock.show_strikes(view)
    if view.scenario.strike.went_off is not None:
        clock.show_spent(view)
        return
    row(_place(view), *_miss(view))
    row(*_namesakes(view))
    row(*_yield(view), _rules(view))
    if view.book.bursts:
        row(_burst(view))
    show_options(view, rare=False)


def show_options(view: View, *, rare: bool) -> None:
    options = view.simulation.selected[0].weapon.options
    specs = [spec for spec in options.specs().values() if spec.rare == rare]
    values = shown_values(options, view.scenario.strike.options)
    controls = declared(
        "option", view.book, specs, values, partial(SetOption, strike=view.strike_id)
    )
    row(*controls, key="rare options" if rare else "options", style="pairs")


def _place(view: View) -> Control:
    scenario, world = view.scenario, view.simulation.world
    accepts = "A town, coordinates or a map link" if world.has_towns else "Latitude, longitude"
    if world.axes == PIXELS:
        accepts = "Pixels right, pixels down"
    meaning = f"The spot under the blast. {accepts}; or click the map, or drag the pin."
    place, action = scenario.strike.place_on(world), TypePlace(strike=view.strike_id)
    return text("place", "Ground zero", place, action, placeholder=accepts, help=meaning)


def _miss(view: View) -> list[Control]:
    if not view.simulation.world.has_squares:
        return []
    meaning = (
        "Scatters a throw so far in a random direction, and stops it at a wall. A bare number "
        "is in the game's own unit, such as GURPS's yards."
    )
    action = Miss(strike=view.strike_id)
    return [text("miss", "Missed by", "", action, placeholder="3 yd", help=meaning, empties=True)]


def _namesakes(view: View) -> list[Control]:
    """Offered only until something else is done."""
    towns = view.choices.namesakes
    if not towns or view.choices.namesakes_after != view.done:
        return []
    action = PickNamesake(strike=view.strike_id)
    return [menu("namesakes", "Other towns of that name", towns, action, style="plain")]


def _yield(view: View) -> list[Control]:
    book, action = view.book, SetYield(strike=view.strike_id)
    if not book.first_yield:
        return []
    meaning = (
        "The size of the blast, as a weight of TNT: 500 lb, 20 kt (kilotons), 1.5 Mt (megatons), "
        f"then Gt and Tt. {book.yield_help}"
    )
    size = book.understood(view.scenario.strike.yield_ or "")
    return [
        text(YIELD_CONTROL, "Yield", size, action, help=meaning, style="wide"),
        menu("presets", "Presets", book.yields, action, answers=YIELD_CONTROL),
    ]


def _rules(view: View) -> Control:
    titles = {name: book.title for name, book in RULEBOOKS.items()}
    titles |= {
        name: view.simulation.rulebooks[name].full_title for name in view.scenario.house_rules
    }
    meaning = "The game whose tables give every figure."
    action = ChooseRules(strike=view.strike_id)
    return choice("rules", "Rulebook", titles, view.book.name, action, help=meaning, style="wide")


def _burst(view: View) -> Control:
    bursts = view.book.bursts
    titles = {word: word.replace("-", " ").capitalize() for word in bursts}
    if {"ground", "air"} <= bursts.keys():
        titles[BOTH] = "Both"
    is_both = view.scenario.strike.compares_bursts
    burst = BOTH if is_both else view.simulation.selected[0].weapon.burst
    meaning = (
        "A groundburst digs a crater. An airburst digs none, but reaches farther. Both lays one "
        "over the other, with the airburst dashed."
    )
    action = ChooseBurst(strike=view.strike_id)
    return segments("burst", "Burst", titles, burst, action, help=meaning)
