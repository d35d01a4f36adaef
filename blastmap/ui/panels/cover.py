"""A token's cover from the selected strike, for the GM to overrule."""

from blastmap.rules.cover import BARRIERS
from blastmap.scenario import Token
from blastmap.scenario.edits.walls import RuleCover
from blastmap.simulate.shadows import barrier_between
from blastmap.ui.component import row
from blastmap.ui.controls import choice
from blastmap.workspace.view import View


def show(view: View, token: Token) -> None:
    scenario, strike = view.scenario, view.scenario.strike
    ruled = (token.cover_from or {}).get(view.strike_id)
    if not (scenario.walls or ruled) or strike.went_off is not None or not view.book.has_cover:
        return
    found = BARRIERS[barrier_between(scenario, strike.at, token.at)]
    titles: dict[str | None, str] = {None: f"As the map has it: {found}"}
    titles |= {barrier: f"My ruling: {words}" for barrier, words in BARRIERS.items()}
    action = RuleCover(token=str(token.id), strike=view.strike_id)
    meaning = "A ruling is for this strike alone, and takes the place of the token's own cover too."
    row(
        choice(
            f"cover-{token.id}", f"Cover from {strike.name}", titles, ruled, action, help=meaning
        )
    )
