"""A token as the map's scripts draw it."""

from typing import Any

from blastmap.render.drawing import Drawing
from blastmap.rules.conditions import SICK
from blastmap.rules.kinds import KINDS
from blastmap.scenario import Scenario, Token
from blastmap.scenario.record import Standing


def tokens(drawing: Drawing) -> list[dict[str, Any]]:
    return [
        {
            "id": token.id,
            "name": token.name,
            "category": KINDS[token.kind],
            "at": at,
            "inside": token.inside,
            **_looks(token),
            **_badge(drawing.scenario, token),
        }
        for token, at in drawing.tokens()
    ]


def portraits_inline(scenario: Scenario) -> dict[str, str]:
    """For a page with no server behind it: each picture once, by its digest."""
    pictures = {token.picture.digest: token.picture for token in scenario.tokens if token.picture}
    return {digest: picture.data_url for digest, picture in pictures.items()}


def _looks(token: Token) -> dict[str, str]:
    looks = {"colour": token.colour, "picture": token.picture and token.picture.digest}
    return {key: value for key, value in looks.items() if value}


def _badge(scenario: Scenario, token: Token) -> dict[str, str]:
    return badge(scenario.standing(token)) if token.id in scenario.log.standings else {}


def badge(standing: Standing) -> dict[str, str]:
    """What a token is left with, in a few letters and a colour."""
    if standing.is_gone:
        return {"badge": "✕", "state": "gone"}
    if not (standing.damage or standing.kills or standing.conditions):
        return {}
    state = "sick" if SICK in standing.conditions else "hurt"
    return {"badge": f"{standing.damage:,}" if standing.damage else "!", "state": state}
