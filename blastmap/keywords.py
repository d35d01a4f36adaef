"""The keywords of a Python call, as the plain values that the command would have given."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from blastmap.errors import BlastmapError
from blastmap.files import File
from blastmap.geometry.worlds import Box
from blastmap.rules import RULEBOOKS
from blastmap.writers.exports import Choices
from blastmap.writers.picture_words import parse_view

Keywords = ParamSpec("Keywords")
Answer = TypeVar("Answer")


def takes_plain_values(verb: Callable[Keywords, Answer]) -> Callable[Keywords, Answer]:
    """Let a verb be given NumPy's numbers and arrays, and None for a word that is left out."""

    @wraps(verb)
    def call(*arguments: Keywords.args, **words: Keywords.kwargs) -> Answer:
        plain: Any = {name: _plain(name, value) for name, value in given(words).items()}
        return verb(*arguments, **plain)

    return call


def given(words: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in words.items() if value is not None}


def one_or_many(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def read_view(view: str | Sequence[float] | None) -> Box | None:
    return None if view is None else parse_view(view)


def check_output(output: File | None, choices: Choices, *sources: File | None) -> None:
    if output is None:
        if choices != Choices():
            raise BlastmapError(
                "Words such as players, size and tabletop shape a file. Name it with -o, or "
                "output= in Python."
            )
    # Only a scenario holds all that was read, so only it may be saved over its source.
    elif Path(output).suffix.lower() != ".json":
        check_spares(output, sources)


def check_spares(output: File, sources: Iterable[File | None]) -> None:
    if any(source and os.path.realpath(source) == os.path.realpath(output) for source in sources):
        raise BlastmapError(f"{output} is an input, and would be lost. Give another output.")


def _plain(name: str, value: Any) -> Any:
    value = value.tolist() if hasattr(value, "tolist") else value
    if not isinstance(value, list | tuple):
        return value
    values = [_plain(name, each) for each in value]
    return " + ".join(map(str, values)) if _is_repeated(name) else values


def _is_repeated(name: str) -> bool:
    """Whether it is a rulebook's field that the command takes several times."""
    return any(
        fields.specs()[name].repeated
        for book in RULEBOOKS.values()
        for fields in (book.option_fields, book.trait_fields, book.dose_fields)
        if fields and name in fields.model_fields
    )
