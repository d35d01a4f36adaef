"""What is known of a campaign without opening it."""

import secrets
import time

from pydantic import Field

from blastmap.model import Model
from blastmap.scenario import Scenario
from blastmap.units import counted
from blastmap.writers.links import to_link


class Header(Model):
    id: str = Field(default_factory=lambda: secrets.token_hex(8))
    browser: str
    title: str = ""
    link: dict[str, str] = Field(default_factory=dict)
    is_work: bool = False
    """False for a link or an example that has not been touched, which alone may be pruned."""
    saved_at: float = 0
    used_at: float = 0
    """When the GM last changed or chose it. The bare address opens the latest."""
    first: int = 0
    step: int = 0
    last: int = 0
    """Undo and Redo move `step` between `first` and `last`."""
    revision: int = 0
    opened_from: str | None = None
    """The campaign that an Undo leads back to, once there is nothing else to undo."""
    for_players: bool = False
    done: dict[str, int] = Field(default_factory=dict)
    """The number of each recent tab's last action, so that a repeat does nothing."""

    def describing(self, scenario: Scenario) -> "Header":
        where = scenario.strike.town or scenario.surface.name
        strikes, tokens = len(scenario.strikes), len(scenario.tokens)
        holds = f"{counted(strikes, 'strike')}, {counted(tokens, 'token')}"
        return self.but(
            title=f"{scenario.name} ({where}; {holds})",
            link=to_link(scenario),
            saved_at=time.time(),
        )
