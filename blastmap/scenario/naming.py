"""Ids and fresh names for pieces."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TYPE_CHECKING, TypeVar

from blastmap.errors import BlastmapError
from blastmap.scenario.pieces import Strike, Token
from blastmap.scenario.text import LONGEST_NAME

if TYPE_CHECKING:
    from blastmap.scenario.places import Place

PieceT = TypeVar("PieceT", Strike, Token, "Place")


def identified(
    pieces: tuple[PieceT, ...], retired: Iterable[str | None] = ()
) -> tuple[PieceT, ...]:
    """Give an id to each piece that has none, or is a copy of an earlier one.

    >>> [strike.id for strike in identified((Strike(name="A"), Strike(name="A")))]
    ['A #0', 'A #1']
    """
    taken = {piece.id for piece in pieces}
    if len(taken) == len(pieces) and all(taken):
        return pieces
    taken.update(retired)
    kept, numbers, done = set[str](), Counter[str](), list[PieceT]()
    for piece in pieces:
        if piece.id and piece.id not in kept:
            kept.add(piece.id)
            done.append(piece)
            continue
        name = piece.name or "Place"
        while (fresh := f"{name} #{numbers[name]}") in taken:
            numbers[name] += 1
        taken.add(fresh)
        done.append(piece.model_copy(update={"id": fresh}))
    return tuple(done)


def find(pieces: Iterable[PieceT], id: str | None, noun: str) -> PieceT:
    for piece in pieces:
        if piece.id == id:
            return piece
    raise BlastmapError(f"That {noun} has been deleted.")


def first_name(piece: Strike | Token) -> str:
    """The name that a piece had when it got its id."""
    return re.sub(r" #\d+$", "", piece.id or piece.name)


def next_name(stem: str, pieces: Iterable["Strike | Token | Place"]) -> str:
    """The stem with the first number that no piece has yet."""
    taken = {piece.name for piece in pieces}
    names = (f"{stem} {number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def name_after(name: str, pieces: Sequence[Strike | Token]) -> str:
    """The name for a copy."""
    return next_name(re.sub(r" \d+$", "", name)[: LONGEST_NAME - 10], pieces)


def joining(present: Sequence[PieceT], arriving: Iterable[PieceT]) -> list[PieceT]:
    """Both lots. An arrival that has only a number for a name takes one that is free."""
    pieces, taken = list(present), {piece.name for piece in present}
    numbers = count(1)
    for piece in arriving:
        unnamed = re.fullmatch(r"(Strike|Token) \d+", piece.name)
        name = piece.name
        while unnamed and name in taken:
            name = f"{unnamed[1]} {next(numbers)}"
        taken.add(name)
        pieces.append(piece if name == piece.name else piece.but(name=name, id=None))
    return pieces


def told_apart(titles: Iterable[str]) -> list[str]:
    """
    >>> told_apart(["Fort", "Mill", "Fort"])
    ['Fort', 'Mill', 'Fort (2)']
    """
    seen, distinct = Counter[str](), []
    for title in titles:
        seen[title] += 1
        distinct.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return distinct
