"""What a token is left with: treating it, and overruling it."""

from blastmap.rules.conditions import OUT_OF_HIT_POINTS
from blastmap.scenario import Token
from blastmap.simulate.clock.rulings import offers
from blastmap.times import show_span
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import button, note, text
from blastmap.units import show_chance, show_number
from blastmap.workspace.commands.clock import EndCondition, SetFigure, Treat
from blastmap.workspace.view import View


def show_treatments(view: View, token: Token) -> None:
    offered = offers(view.scenario, token)
    if offered:
        markup.quiet("Treat, with the medic and tech level under Edit, More:")
    for care, chance, seconds, is_in_time in offered:
        terms = filter(None, [show_chance(chance), f"takes {show_span(seconds)}", care.price])
        action, key = Treat(token=str(token.id), treatment=care.name), f"treat-{care.name}"
        row(
            button(key, care.name, action, icon="medical_services", disabled=not is_in_time),
            note(f"{key}-terms", " · ".join(terms) if is_in_time else "Too late."),
            style="compact",
        )


def show_editor(view: View, token: Token) -> None:
    standing, id = view.scenario.standing(token), str(token.id)
    row(
        text(
            f"damage-{id}",
            "Damage taken",
            f"{standing.damage:,}",
            SetFigure(token=id, name="damage"),
        ),
        text(
            f"rads-{id}",
            "Lifetime rads",
            show_number(standing.rads),
            SetFigure(token=id, name="rads"),
        ),
    )
    endings = (
        button(
            f"end-{id}-{name}",
            name.capitalize(),
            EndCondition(token=id, condition=name),
            icon="close",
        )
        for name in view.scenario.conditions(token)
        if name != OUT_OF_HIT_POINTS
    )
    row(*endings, key="conditions", style="wrapping compact")
