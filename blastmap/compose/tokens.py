"""The tokens that the words of a command or a call add to a scenario."""

from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from blastmap.compose.maps import as_length
from blastmap.errors import BlastmapError, quoted
from blastmap.files import File, reading
from blastmap.readers.opened import Opened
from blastmap.readers.opening import open_content
from blastmap.readers.together import together
from blastmap.rules.fields import Values, dashed
from blastmap.rules.kinds import KINDS, parse_kind
from blastmap.scenario import Scenario, Token
from blastmap.scenario.crews import with_arrivals
from blastmap.scenario.naming import next_name
from blastmap.scenario.typed import read_distance


def add_tokens(
    scenario: Scenario,
    *,
    file: File | None = None,
    characters: Sequence[File] = (),
    distances: Sequence[str | float] = (),
    kind: str | None = None,
    encoding: str | None = None,
    traits: Values,
) -> tuple[Scenario, list[str]]:
    """Add a file's tokens, and characters or others at distances. A kind or traits apply to all."""
    tokens, notes = list(scenario.tokens), list[str]()
    if file is not None:
        with reading(Path(file)) as content:
            opened = together([open_content(content, scenario, "tokens", None, encoding)], scenario)
            arriving = (opened.scenario or opened).tokens
            if not arriving:
                raise BlastmapError("This file holds no tokens.")
            if type((opened.scenario or scenario).surface) is not type(scenario.surface):
                raise BlastmapError("Its tokens are on another kind of world.")
        # A workbook that gave the strikes has already given its tokens.
        if [(t.name, t.at) for t in arriving] != [(t.name, t.at) for t in tokens]:
            tokens, notes = with_arrivals(tokens, arriving), list(opened.notes)
    metres = [read_distance(scenario, as_length(distance)) for distance in distances]
    if characters:
        party = _party(scenario.but(tokens=tokens), characters, encoding)
        tokens = with_arrivals(tokens, _standing_at(scenario, party.tokens, metres))
        notes += party.notes
    else:
        for each in metres:
            tokens.append(scenario.token_at(each, name=next_name("Token", tokens)))
    if kind is not None:
        tokens = [token.but(kind=parse_kind(kind)) for token in tokens]
    if traits:
        _check_traits(scenario, tokens, traits)
        tokens = [token.but(traits=token.traits | dict(traits)) for token in tokens]
    return scenario.but(tokens=tokens), notes


def _party(scenario: Scenario, characters: Sequence[File], encoding: str | None) -> Opened:
    sheets = []
    for character in characters:
        with reading(Path(character)) as content:
            sheets.append(open_content(content, scenario, "tokens", encoding=encoding))
            if not sheets[-1].is_character:
                raise BlastmapError("This is not a character from GURPS Character Sheet (.gcs).")
    return together(sheets, scenario)


def _standing_at(scenario: Scenario, party: Sequence[Token], metres: list[float]) -> list[Token]:
    """Each at its own distance, all at one, or one at each."""
    if not metres:
        return list(party)
    if len(party) != len(metres) and 1 not in (len(party), len(metres)):
        raise BlastmapError(
            f"There are {len(party)} characters and {len(metres)} distances. Give one distance "
            "for them all, or one each."
        )
    pairs = islice(zip(cycle(party), cycle(metres)), max(len(party), len(metres)))
    return [token.but(at=scenario.token_at(each).at) for token, each in pairs]


def _check_traits(scenario: Scenario, tokens: Sequence[Token], traits: Values) -> None:
    """Refuse a trait that would change nothing."""
    books = [
        scenario.rulebooks[rules] for rules in dict.fromkeys(s.rules for s in scenario.strikes)
    ]
    present = {KINDS[token.kind] for token in tokens}
    for name, value in traits.items():
        book = next((book for book in books if name in book.trait_fields.specs()), books[0])
        book.trait_fields.of({name: value}, book)
        categories = book.trait_fields.specs()[name].categories
        if not present.intersection(categories):
            raise BlastmapError(
                f"Only a {' or a '.join(categories)} has {quoted(dashed(name))}. "
                f"Set the kind, such as {categories[0]}."
            )
