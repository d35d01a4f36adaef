"""The registered rulebooks, opened with a scenario's house rules."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from blastmap.errors import BlastmapError, either, located, quoted
from blastmap.rules.book import AnyRulebook
from blastmap.rules.fields import dashed
from blastmap.rules.tables import parse_toml
from blastmap.rules.weapon import UnknownFamilyError

RULEBOOKS: dict[str, type[AnyRulebook]] = {}

# The command and links have these words, so no option or trait may.
TAKEN_WORDS = frozenset({
    "at", "burst", "character", "distance", "draft", "encoding", "every-strike", "file", "help",
    "hide", "inside", "json", "kind", "layout", "map", "map-square", "merge", "metres-per-pixel",
    "name", "output", "places", "players", "rules", "rules-text", "secret", "seed", "square",
    "table", "tabletop", "terrain", "time", "tokens", "totals", "town", "units", "until", "versus",
    "versus-burst", "versus-rules", "versus-yield", "view", "world", "yield",
})  # fmt: skip
_WORD = re.compile(r"[^\W_]+([-.][^\W_]+)*")


def register(book: type[AnyRulebook]) -> type[AnyRulebook]:
    """Make a rulebook known to the page, the command and the exports. Works as a decorator."""
    with located(book.__name__):
        _check_name(book)
        _check_fields(book)
        _check_families(book)
    RULEBOOKS[book.name] = book
    # Those that are open may hold an earlier definition of this class.
    open_rulebooks.cache_clear()
    return book


def _check_name(book: type[AnyRulebook]) -> None:
    name = getattr(book, "name", "")
    if not (isinstance(name, str) and _WORD.fullmatch(name) and name == name.lower()):
        raise BlastmapError(
            f"The name {quoted(name)} cannot be a word of the command or of a link. Use small "
            'letters, digits and hyphens, as in name = "my-rules".'
        )
    if not getattr(book, "title", ""):
        raise BlastmapError('It needs a title, such as title = "My rules".')
    # A notebook cell that is run again makes a new class, of the same name in the same module.
    holder = RULEBOOKS.get(name, book)
    if (holder.__module__, holder.__qualname__) != (book.__module__, book.__qualname__):
        raise BlastmapError(
            f"The name {quoted(name)} is taken by {holder.__module__}.{holder.__qualname__}. "
            "Choose another."
        )


def _check_fields(book: type[AnyRulebook]) -> None:
    """Every rulebook's options and traits are flags of one command."""
    books = (RULEBOOKS | {book.name: book}).values()
    options = {name for each in books for name in each.option_fields.model_fields}
    traits = {name for each in books for name in each.trait_fields.model_fields}
    for name in book.option_fields.model_fields | book.trait_fields.model_fields:
        if dashed(name.rstrip("_")) in TAKEN_WORDS or name in options & traits:
            raise BlastmapError(
                f"{quoted(dashed(name))} already means something else to the command or a link. "
                "Give the field another name."
            )


def _check_families(book: type[AnyRulebook]) -> None:
    """Families are only known from zones, so the first weapon is tried."""
    try:
        book(open_rulebooks()).arm(book.first_yield, None, book.first_options)
    except UnknownFamilyError:
        raise
    except Exception:
        # It may need what its module has yet to define. Any true fault shows when it is used.
        return


def parse_rules(text: str) -> str:
    name = "-".join(text.lower().replace("_", " ").split())
    if name not in RULEBOOKS:
        raise BlastmapError(f"{quoted(text)} is not a rulebook. Use {either(RULEBOOKS)}.")
    return name


class Rulebooks(Mapping[str, AnyRulebook]):
    """Rulebooks by name. Each reads its table when it is first asked for."""

    def __init__(self, house_rules: Mapping[str, str]) -> None:
        self._open: dict[str, AnyRulebook] = {}
        for name, table in house_rules.items():
            with located(f"House rules for {name}"):
                self._open[name] = RULEBOOKS[name](self, table)

    def __getitem__(self, name: str) -> AnyRulebook:
        if name not in self._open:
            self._open[name] = RULEBOOKS[name](self)
        return self._open[name]

    def __iter__(self) -> Iterator[str]:
        return iter(RULEBOOKS)

    def __len__(self) -> int:
        return len(RULEBOOKS)


@lru_cache(maxsize=8)
def open_rulebooks(house_rules: tuple[tuple[str, str], ...] = ()) -> Rulebooks:
    return Rulebooks(dict(house_rules))


def rulebook_of(table: str) -> str:
    """The rulebook that a table file says it is for."""
    name = parse_toml(table).get("rulebook")
    if name is None:
        raise BlastmapError('rulebook: This is missing. Add a line such as rulebook = "traveller".')
    with located("rulebook"):
        return parse_rules(str(name))


def read_house_table(table: str) -> dict[str, str]:
    """A table file, checked, under the name of its rulebook."""
    name = rulebook_of(table)
    book = open_rulebooks(((name, table),))[name]
    with located(f"House rules for {name}"):
        book.table.check_rings()
    return {name: table}
