"""People inside vehicles and buildings."""

from collections import defaultdict
from collections.abc import Sequence

from blastmap.errors import BlastmapError, quoted
from blastmap.rules.kinds import KINDS
from blastmap.scenario.naming import identified, joining
from blastmap.scenario.pieces import Token


def can_hold(container: Token, passenger: Token) -> bool:
    return KINDS[passenger.kind] == "person" and KINDS[container.kind] != "person"


def housed(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
    """With each passenger where its container is, and naming it by id."""
    if not any(token.inside for token in tokens):
        return tokens
    known = defaultdict[str | None, list[Token]](list)
    for token in tokens:
        known[token.name].append(token)
    known.update({token.id: [token] for token in tokens})
    return tuple(_in(token, known[token.inside]) if token.inside else token for token in tokens)


def let_out(tokens: Sequence[Token]) -> list[Token]:
    """With those whose container is gone, or can no longer hold them, standing where it stood."""
    by_id = {token.id: token for token in tokens}
    return [
        token.but(inside=None)
        if token.inside and not (token.inside in by_id and can_hold(by_id[token.inside], token))
        else token
        for token in tokens
    ]


def crews(tokens: Sequence[Token]) -> dict[str | None, list[Token]]:
    """The passengers of each container, by its id. Under None are the tokens that are in none."""
    inside = defaultdict[str | None, list[Token]](list)
    for token in tokens:
        inside[token.inside].append(token)
    return inside


def by_crew(tokens: Sequence[Token]) -> list[Token]:
    """Each container followed by its passengers."""
    inside = crews(tokens)
    return [each for token in inside[None] for each in (token, *inside.get(token.id, ()))]


def _in(token: Token, named: Sequence[Token]) -> Token:
    where = f"{quoted(token.name)}, inside"
    if not named:
        raise BlastmapError(f"{where}: No token is called {quoted(token.inside)}.")
    able = [other for other in named if can_hold(other, token)]
    if not able:
        raise BlastmapError(
            f"{where}: Only a person can be inside, and only a vehicle or building."
        )
    if len(able) > 1:
        raise BlastmapError(f"{where}: {len(able)} are called {quoted(token.inside)}. Rename one.")
    place = {"inside": able[0].id, "at": able[0].at}
    return (
        token if (token.inside, token.at) == (*place.values(),) else token.model_copy(update=place)
    )


def with_arrivals(present: Sequence[Token], arriving: Sequence[Token]) -> list[Token]:
    """Both lots, with ids. An arrival is inside a fellow arrival if one answers to the name."""
    joined = list(identified(tuple(joining(present, arriving))))
    fresh = joined[len(present) :]
    if not any(token.inside for token in arriving):
        return joined
    ids = defaultdict[str | None, list[str | None]](list)
    for old, new in zip(arriving, fresh, strict=True):
        for word in {old.id, old.name} if KINDS[old.kind] != "person" else ():
            ids[word].append(new.id)
    boarded = [
        token.but(inside=ids[token.inside][0])
        if token.inside and len(ids[token.inside]) == 1
        else token
        for token in fresh
    ]
    return [*joined[: len(present)], *boarded]
