"""The log as the players may read it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from blastmap.scenario.pieces import Place, Strike, Token
from blastmap.scenario.record import NOTE, Entry
from blastmap.units import counted

_FIGURES = ("time_s", "damage", "rads", "kills", "is_radiation", "gains", "loses")


def told(
    entries: Iterable[Entry],
    tokens: Mapping[str | None, Token],
    sources: Mapping[str | None, Strike | Place],
) -> Iterator[Entry]:
    """The mappings lead from the GM's ids to the shown pieces.

    What a secret did to a shown token is told by its figures alone.
    """
    numbers = count(1)
    causes = defaultdict[str, str](lambda: str(next(numbers)), {"": ""})
    for entry in entries:
        token = tokens.get(entry.token_id)
        if entry.effect == NOTE or (entry.token_id and not token):
            continue
        fields = {key: getattr(entry, key) for key in _FIGURES}
        is_open = all(id in sources for id in entry.sources) and (entry.sources or token)
        # A correction quotes what it corrects, under the names of that time.
        if is_open and entry.corrects is None:
            fields |= _in_full(entry, token, [sources[id] for id in entry.sources])
        elif token and (results := _results(entry)):
            fields |= {"effect": "result", "text": f"{token.name}: {results}."}
        else:
            continue
        fields |= {"token": token.name, "token_id": token.id} if token else {}
        fields["cause"] = causes[entry.cause] if entry.gains or entry.loses else ""
        fields["cures"] = tuple(causes[cause] for cause in entry.cures if cause in causes)
        yield Entry.model_construct(**fields)


def _in_full(entry: Entry, token: Token | None, sources: list[Strike | Place]) -> dict[str, object]:
    """Under today's names, since an earlier one may have given something away."""
    name = " + ".join(dict.fromkeys(source.name for source in sources)) or entry.strike
    text = entry.text.removeprefix(entry.token or "")
    if entry.strike and name:
        text = text.replace(entry.strike, name)
    return {
        "text": token.name + text if token else text,
        "strike": name,
        "sources": tuple(source.id for source in sources),
        "effect": entry.effect,
        "dice": entry.dice,
    }


def _results(entry: Entry) -> str:
    changes: list[tuple[float, str]] = [(entry.damage, f"{abs(entry.damage):,} damage")]
    changes += [(entry.kills, counted(abs(entry.kills), "Kill"))]
    changes += [(entry.rads, counted(abs(entry.rads), "rad"))]
    parts = [words + " less" * (amount < 0) for amount, words in changes if amount]
    parts += [*entry.gains, *(f"rid of “{condition}”" for condition in entry.loses)]
    return ", ".join(parts) or "a result is struck out" * bool(entry.cures)
