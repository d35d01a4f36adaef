"""The changes that a GM makes, each a typed action from one scenario to the next."""

from blastmap.scenario.edits import places, settings, strikes, tokens, worlds
from blastmap.scenario.edits.action import Action, Edit, read_action

__all__ = ["Action", "Edit", "places", "read_action", "settings", "strikes", "tokens", "worlds"]
