"""Running a campaign's clock from Python."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from blastmap.api import Result, rings, written
from blastmap.compose.tokens import add_tokens
from blastmap.errors import BlastmapError, quoted
from blastmap.files import File
from blastmap.keywords import check_output, read_view, takes_plain_values
from blastmap.scenario import Scenario, Token
from blastmap.scenario.typed import read_span
from blastmap.simulate import clock
from blastmap.simulate.clock import rulings
from blastmap.writers.exports import Choices
from blastmap.writers.log import play_record


class Played(Result):
    """A campaign as far as it has been played. Each step gives a new one.

    Saved as `.md` or `.csv`, it is the log.
    """

    is_of_play = True

    def record(self) -> dict[str, Any]:
        """What `play --json` prints."""
        return play_record(self.scenario)

    @property
    def log(self) -> list[dict[str, Any]]:
        return list(self.record()["log"])

    @property
    def tokens(self) -> list[dict[str, Any]]:
        return list(self.record()["tokens"])

    def until(self, time: str | float) -> Self:
        """Run the clock on to a time, counted from the start. A number is seconds."""
        return type(self)(clock.advance(self.scenario, _seconds(self.scenario, time)), self.notes)

    def treat(self, token: str, treatment: str) -> Self:
        """Begin a treatment, such as Anarad, for the token with this name or id."""
        return type(self)(rulings.treat(self.scenario, self._token(token), treatment), self.notes)

    def _token(self, name: str) -> Token:
        named = [token for token in self.scenario.tokens if name in (token.id, token.name)]
        if len(named) != 1:
            raise BlastmapError(f"{len(named)} tokens are called {quoted(name)}. Name one.")
        return named[0]


@takes_plain_values
def play(
    file: File | Scenario,
    *,
    until: str | float,
    seed: int | None = None,
    tokens: File | None = None,
    table: File | None = None,
    encoding: str | None = None,
    output: File | None = None,
    players: bool = False,
    view: str | Sequence[float] | None = None,
    size: str | None = None,
    rules_text: bool = False,
) -> Played:
    """Run a campaign's clock to a time. A strike with no time goes off at once."""
    if isinstance(file, Scenario):
        opened, sources = Result(file), [tokens]
    else:
        opened, sources = rings(file, table=table, encoding=encoding), [file, tokens]
    choices = Choices(players, view=read_view(view), size=size, rules_text=rules_text)
    check_output(output, choices, *sources)
    scenario, notes = add_tokens(opened.scenario, file=tokens, encoding=encoding, traits={})
    strikes = [s.but(time=scenario.now_s) if s.time is None else s for s in scenario.strikes]
    scenario = scenario.but(strikes=strikes, seed=scenario.seed if seed is None else seed)
    played = Played(scenario, opened.notes + notes).until(until)
    return written(played, output, replace(choices, of_play=True))


def _seconds(scenario: Scenario, time: str | float) -> float:
    return read_span(scenario, time if isinstance(time, str) else f"{time:.3f} s")
