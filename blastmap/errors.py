"""The one error that blastmap raises for a user's mistake, and help in wording it."""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

MOST_FAULTS_SHOWN = 10


class BlastmapError(ValueError):
    """A mistake in the input. The message names the value and the remedy."""

    @classmethod
    def listing(cls, faults: Sequence[str]) -> "BlastmapError":
        """Report several faults at once, a line each."""
        lines = list(faults[:MOST_FAULTS_SHOWN])
        if len(faults) > len(lines):
            lines.append(f"… and {len(faults) - len(lines):,} more.")
        return cls("\n".join(lines))


@contextmanager
def located(where: str) -> Iterator[None]:
    """Say where a mistake was made, in front of each line of its message."""
    try:
        yield
    except BlastmapError as error:
        lines = str(error).splitlines()
        raise BlastmapError("\n".join(f"{where}: {line}" for line in lines)) from None


def quoted(value: object) -> str:
    """A user's value, short and printable enough to stand in a message."""
    text = value if isinstance(value, str) else reprlib.repr(value)
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return f"“{shown}…”" if len(text) > 60 else f"“{shown}”"


def either(choices: Iterable[object]) -> str:
    """Join choices for a message.

    >>> either(["air", "ground", "space"])
    'air, ground or space'
    """
    *rest, last = map(str, choices)
    return f"{', '.join(rest)} or {last}" if rest else last
