"""The log as the players may read it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from blastmap.scenario.campaign import Scenario
from blastmap.scenario.record import DETONATION, DOSE, NOTE, Entry, Log
from blastmap.units import counted

_FIGURES = ("time_s", "damage", "rads", "kills", "is_radiation", "gains", "loses", "at")


class Known(NamedTuple):
    """A shown piece, as the players know it."""

    id: str | None
    name: str


Cast = Mapping[str | None, Known]
"""By the GM's ids."""

# A long log takes longer to filter than a click does to answer, and a click seldom changes it.
_latest: list[tuple[object, Log]] = []


def log_for_players(scenario: Scenario, tokens: Cast, sources: Cast) -> Log:
    made_of = scenario.log, scenario.stays, scenario.now_s, tokens, sources
    log = next((log for key, log in tuple(_latest) if key == made_of), None)
    if log is None:
        log = Log(tuple(_told(scenario.entries, tokens, sources)))
        _latest[:] = [(made_of, log)]
    return log


def _told(entries: Iterable[Entry], tokens: Cast, sources: Cast) -> Iterator[Entry]:
    """Of what a secret did to a shown token, only what it would feel is told, and so no rads."""
    numbers = count(1)
    causes = defaultdict[str, str](lambda: str(next(numbers)), {"": ""})
    for entry in entries:
        token = tokens.get(entry.token_id)
        if entry.effect == NOTE or (entry.token_id and not token):
            continue
        fields = {key: getattr(entry, key) for key in _FIGURES}
        has_no_source = token and not entry.sources and entry.strike in (None, DOSE)
        is_open = has_no_source or (entry.sources and all(id in sources for id in entry.sources))
        # A correction quotes what it corrects, under the names of that time.
        if is_open and entry.corrects is None:
            fields |= _in_full(entry, token, [sources[id] for id in entry.sources])
        elif token and (results := _results(entry, rads := entry.rads if is_open else 0)):
            fields |= {"effect": "result", "rads": rads, "text": f"{token.name}: {results}."}
        else:
            continue
        fields |= {"token": token.name, "token_id": token.id} if token else {}
        fields["cause"] = causes[entry.cause] if entry.gains or entry.loses else ""
        fields["cures"] = tuple(causes[cause] for cause in entry.cures if cause in causes)
        yield Entry.model_construct(**fields)


def _in_full(entry: Entry, token: Known | None, sources: list[Known]) -> dict[str, object]:
    """Under today's names, since an earlier one may have given something away."""
    name = " + ".join(dict.fromkeys(source.name for source in sources)) or entry.strike
    text = entry.text.removeprefix(entry.token or "")
    if entry.effect == DETONATION:
        # The map shows them where. The name of the spot may have become a secret since.
        before, goes_off, what = text.partition(f"{entry.strike} goes off: ")
        if ", at " in what:
            text = before + goes_off + what.partition(", at ")[0] + "."
    if entry.strike and name:
        text = text.replace(entry.strike, name)
    return {
        "text": token.name + text if token else text,
        "strike": name,
        "sources": tuple(source.id for source in sources),
        "effect": entry.effect,
        "dice": entry.dice,
    }


def _results(entry: Entry, rads: float) -> str:
    changes: list[tuple[float, str]] = [(entry.damage, f"{abs(entry.damage):,} damage")]
    changes += [(entry.kills, counted(abs(entry.kills), "Kill"))]
    changes += [(rads, counted(abs(rads), "rad"))]
    parts = [words + " less" * (amount < 0) for amount, words in changes if amount]
    parts += [*entry.gains, *(f"rid of “{condition}”" for condition in entry.loses)]
    return ", ".join(parts) or "a result is struck out" * any(entry.cures)
