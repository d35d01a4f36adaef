"""The flags that rulebooks declare, gathered for the command."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

import click

from blastmap.rules import RULEBOOKS, AnyRulebook
from blastmap.rules.fields import Fields, Spec, dashed

Pick = Callable[[type[AnyRulebook]], type[Fields] | None]


def rulebook_flags(pick: Pick) -> list[click.Parameter]:
    """A flag for each field of every rulebook. The chosen rulebook refuses those it lacks."""
    owners = defaultdict[str, dict[str, Spec]](dict)
    for book in RULEBOOKS.values():
        fields = pick(book)
        for name, spec in fields.specs().items() if fields else ():
            owners[name][book.name] = spec
    return [_flag(specs) for specs in owners.values()]


def _flag(specs: dict[str, Spec]) -> click.Option:
    meanings = defaultdict[str, list[str]](list)
    for owner, spec in specs.items():
        meanings[spec.help].append(owner)
    word = dashed(spec.name)
    text = " ".join(f"({', '.join(owners)}) {meaning}" for meaning, owners in meanings.items())
    if spec.form == "flag":
        return click.Option([f"--{word}/--no-{word}"], default=None, help=text)
    metavar = {"whole": "N", "choice": "|".join(spec.choices)}.get(spec.form, "TEXT")
    return click.Option([f"--{word}"], metavar=metavar, multiple=spec.repeated, help=text)


def given(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that the user wrote."""
    return {name: value for name, value in flags.items() if value is not None and value != ()}
