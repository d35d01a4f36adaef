"""The clock, and the strikes in the order of their times. Neither shows until it is in use."""

import math
import re
from functools import partial

from blastmap.scenario import Strike
from blastmap.scenario.edits.strikes import DeleteStrike, ReadyAnother, SetTime
from blastmap.scenario.naming import told_apart
from blastmap.times import show_span
from blastmap.ui.component import row
from blastmap.ui.controls import Control, button, menu, note, pager, text
from blastmap.ui.panels import players
from blastmap.workspace.commands.choosing import PickStrike
from blastmap.workspace.commands.clock import CleanGround, Detonate, GoToNextEvent, StepClock
from blastmap.workspace.view import View
from blastmap.writers.plans import show_guard, show_plan

STRIKES_A_PAGE = 20
STRIKES_IN_VIEW = 5  # As many as the height of .row.strikes in controls.css holds.
STEPS = {"Turn": "1 turn", "Hour": "1 h", "Day": "1 d", "Month": "1 month"}


def show(view: View) -> None:
    if not view.scenario.has_clock:
        return
    # A long time wraps between its terms, and not between a number and its unit.
    now = re.sub(r"(?<=\d) ", "\N{NO-BREAK SPACE}", show_span(view.scenario.now_s))
    row(
        note("now", f"Clock: {now}") | {"style": "now"},
        text(
            "step",
            "Step by",
            "",
            StepClock(),
            placeholder="+ 90 min",
            empties=True,
            style="unlabelled",
        ),
        button("next-event", "Next event", GoToNextEvent(), icon="skip_next"),
        style="compact",
    )
    steps = (
        button(f"step-{label}", f"+ {label}", StepClock(value=span), repeats=label == "Turn")
        for label, span in STEPS.items()
    )
    row(*steps, style="compact equal")


def show_strikes(view: View) -> None:
    strikes = view.scenario.strikes
    if len(strikes) == 1 and not view.minds_secrets:
        return
    titles = dict(zip((s.id for s in strikes), told_apart(s.name for s in strikes), strict=True))
    in_order = sorted(strikes, key=_when)
    page = in_order.index(view.scenario.strike) // STRIKES_A_PAGE
    listed = in_order[page * STRIKES_A_PAGE : (page + 1) * STRIKES_A_PAGE]
    cells = (cell for strike in listed for cell in _cells(view, strike, titles[strike.id]))
    row(*cells, key="strikes", style="strikes compact")
    if len(listed) > STRIKES_IN_VIEW:
        row(note("more-strikes", f"Scroll the list for {len(listed) - STRIKES_IN_VIEW} more."))
    firsts = [str(strike.id) for strike in in_order[::STRIKES_A_PAGE]]
    turning = pager(
        "strike-page", "Strikes listed", page, STRIKES_A_PAGE, len(strikes), PickStrike, firsts
    )
    row(*turning, style="compact")


def show_spent(view: View) -> None:
    """In place of the controls of a strike that has gone off."""
    strike, weapon = view.scenario.strike, view.simulation.selected[0].weapon
    fate = "was stopped by a damper" if strike.stopped else "went off"
    when = f"at {show_span(strike.went_off)}" if strike.went_off else "at the start"
    row(
        note("spent", f"{strike.name} {fate} {when}."),
        button("another", "Another", ReadyAnother(strike=strike.id), icon="add", style="primary"),
    )
    dampers = weapon.book.timing.dampers(weapon)
    if dampers and not strike.stopped and any(zone.lingers for zone in weapon.zones):
        row(menu("clean", "Clean it with a damper", dampers, CleanGround(strike=view.strike_id)))


def show_detonator(view: View) -> None:
    strike = view.scenario.strike
    if strike.went_off is None:
        fire = button(
            "detonate", "Detonate", Detonate(strike=strike.id), icon="explosion", style="primary"
        )
        is_listed = len(view.scenario.strikes) > 1 or view.minds_secrets
        hint = note("plan", show_plan(strike, view.scenario.now_s))
        row(
            fire,
            hint if is_listed else _time(strike, "time", "or set a time: 3 h"),
            key="detonator",
        )
        if view.minds_secrets and strike.is_secret(view.scenario.now_s):
            fate = "stays secret" if strike.secret is True else "is shown to the players"
            row(note("reveal", f"When it goes off, it {fate}."))
        if odds := show_guard(strike.weapon(view.simulation.rulebooks)):
            row(note("guard", odds))


def _when(strike: Strike) -> float:
    return math.inf if strike.time is None else strike.time


def _cells(view: View, strike: Strike, title: str) -> list[Control]:
    id, weapon = str(strike.id), strike.weapon(view.simulation.rulebooks)
    style = (
        "plain pick" + " chosen" * (id == view.strike_id) + " spent" * (strike.went_off is not None)
    )
    small = partial(button, style="plain unlabelled")
    return [
        button(f"pick-{id}", title, PickStrike(value=id), style=style) | {"about": weapon.title},
        _time(strike, f"time-{id}", "no time") | {"label": f"Time of {title}"}
        if strike.went_off is None
        else note(
            f"went-{id}",
            f"{'stopped' if strike.stopped else 'went off'}, {show_span(strike.went_off)}",
        ),
        *players.eye(view, "strikes", id, title, is_secret=strike.is_secret(view.scenario.now_s)),
        small(f"drop-{id}", f"Delete {title}", DeleteStrike(strike=id), icon="close")
        | {"disabled": len(view.scenario.strikes) == 1},
    ]


def _time(strike: Strike, key: str, hint: str) -> Control:
    shown = "" if strike.time is None else show_span(strike.time)
    action = SetTime(timed=str(strike.id))
    return text(key, "Goes off at", shown, action, placeholder=hint, style="unlabelled")
