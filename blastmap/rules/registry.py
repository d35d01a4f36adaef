"""The registered rulebooks, opened with a scenario's house rules."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from blastmap.errors import BlastmapError, either, located, quoted
from blastmap.rules.book import AnyRulebook
from blastmap.rules.tables import parse_toml

RULEBOOKS: dict[str, type[AnyRulebook]] = {}


def register(book: type[AnyRulebook]) -> type[AnyRulebook]:
    """Make a rulebook known to the page, the command and the exports. Works as a decorator."""
    RULEBOOKS[book.name] = book
    return book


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
