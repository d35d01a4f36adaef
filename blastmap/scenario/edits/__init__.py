"""The changes that a GM makes, each a typed action from one scenario to the next."""

from blastmap.scenario.edits import (
    looks,
    pinning,
    places,
    planets,
    secrets,
    settings,
    strikes,
    tokens,
    walls,
    worlds,
)
from blastmap.scenario.edits.action import Action, Edit, read_action

__all__ = [
    "Action",
    "Edit",
    "looks",
    "pinning",
    "places",
    "planets",
    "read_action",
    "secrets",
    "settings",
    "strikes",
    "tokens",
    "walls",
    "worlds",
]
