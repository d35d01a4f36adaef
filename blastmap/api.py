"""What `import blastmap` offers: the command's three verbs, and their result."""

import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import orjson

from blastmap.chance import Roll
from blastmap.compose import compose, read_house_rules
from blastmap.compose.tokens import add_tokens
from blastmap.errors import BlastmapError, either
from blastmap.files import File
from blastmap.geometry.worlds import Position
from blastmap.keywords import (
    check_output,
    check_spares,
    given,
    one_or_many,
    read_view,
    takes_plain_values,
)
from blastmap.rules import DEFAULT_RULES, RULEBOOKS, Effect, Family, open_rulebooks, parse_rules
from blastmap.scenario import Scenario, Versus
from blastmap.simulate import Difference, Fate, Simulation, differences, resolve
from blastmap.simulate.hits import rolled
from blastmap.units import Units
from blastmap.writers.exports import Choices, export, save
from blastmap.writers.places import place_records
from blastmap.writers.results import effect_record, records

if TYPE_CHECKING:
    import altair


class Result(Simulation):
    """A scenario's rings and their effects. In Jupyter it shows as a map."""

    is_of_play: ClassVar[bool] = False

    def __init__(
        self,
        scenario: Scenario,
        notes: Sequence[str] = (),
        *,
        totals: bool = False,
        maps: Sequence[Path] = (),
    ) -> None:
        super().__init__(scenario)
        self.maps = maps
        """The files that `map=` read."""
        self._of_totals = totals
        self.notes = list(notes)
        """What an input file held that was passed over, and what the output lacks."""
        self.output: Path | None = None
        """The file that `output=` wrote."""

    @property
    def fates(self) -> list[Fate]:
        """What happens to each token."""
        return list(resolve(self))

    def records(self) -> list[dict[str, Any]]:
        """What `effects --json` prints, given the same words."""
        return list(records(self, totals=self._of_totals))

    def totals(self) -> list[dict[str, Any]]:
        """A record for each token, of all its effects together."""
        return list(records(self, totals=True))

    def places(self) -> list[dict[str, Any]]:
        """What `places --json` prints: a record for each of the GM's places."""
        return place_records(self)

    def differences(self) -> list[Difference]:
        """The selected strike against the one that it is compared with, ring by ring."""
        if len(self.selected) < 2:
            raise BlastmapError('Nothing is compared. Give burst="both", or a versus.')
        first, second = self.selected
        return differences(first.weapon, second.weapon, self.scenario.hidden)

    def chart(self) -> "altair.VConcatChart":
        """Damage and dose against distance from the selected strike, with the tokens marked."""
        from blastmap.charts import falloff_chart

        return falloff_chart(self)

    @takes_plain_values
    def save(
        self,
        path: File,
        *,
        players: bool = False,
        tabletop: str | int | None = None,
        square: str | None = None,
        every_strike: bool = False,
        view: str | Sequence[float] | None = None,
        size: str | None = None,
        rules_text: bool = False,
    ) -> Path:
        """Write the format that the extension names, and return the path that was written."""
        choices = Choices(
            players,
            tabletop,
            square,
            read_view(view),
            size,
            rules_text,
            every_strike,
            self.is_of_play,
        )
        saved, flaws = save(self, Path(path), choices)
        for flaw in flaws:
            warnings.warn(flaw, stacklevel=3)
        return saved

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        collection: dict[str, Any] = orjson.loads(b"".join(export(self, ".geojson", Choices())))
        return collection

    def _repr_html_(self) -> str:
        page = b"".join(export(self, ".html", Choices())).decode()
        return f'<iframe srcdoc="{escape(page)}" style="width:100%;height:560px;border:0"></iframe>'

    def __repr__(self) -> str:
        strikes, tokens = len(self.scenario.strikes), len(self.scenario.tokens)
        return f"<Result: {self.selected[0].weapon.title}, {strikes=}, {tokens=}>"


ResultT = TypeVar("ResultT", bound=Result)


@dataclass(frozen=True, eq=False)
class Dose(Effect):
    """What a dose does, and with a seed what was rolled."""

    roll: Roll | None = None

    def record(self) -> dict[str, Any]:
        """What `dose --json` prints, given the same words."""
        return effect_record(self, self.roll)


@takes_plain_values
def rings(
    file: File | None = None,
    *,
    at: str | Position | None = None,
    yield_: str | float | None = None,
    rules: str | None = None,
    burst: str | None = None,
    versus: Versus | None = None,
    versus_yield: str | float | None = None,
    versus_burst: str | None = None,
    versus_rules: str | None = None,
    world: str | None = None,
    map: File | None = None,
    map_square: str | float | None = None,
    places: File | None = None,
    table: File | None = None,
    encoding: str | None = None,
    units: Units | None = None,
    hide: Family | Iterable[Family] | None = None,
    merge: bool | None = None,
    output: File | None = None,
    players: bool = False,
    tabletop: str | int | None = None,
    square: str | None = None,
    every_strike: bool = False,
    view: str | Sequence[float] | None = None,
    size: str | None = None,
    rules_text: bool = False,
    **options: Any,
) -> Result:
    """The rings of one strike, or of a saved scenario or a table of strikes.

    >>> result = rings(at="48.858, 2.294", yield_="100 kt", burst="air")
    >>> result.rings[0].zone.label, result.rings[0].zone.radius_m
    ('Blast 9D', 9500.0)
    """
    choices = Choices(players, tabletop, square, read_view(view), size, rules_text, every_strike)
    check_output(output, choices, file, places)
    if rival := given({"yield": versus_yield, "burst": versus_burst, "rules": versus_rules}):
        if versus:
            raise BlastmapError("Give versus, or words such as versus_yield, but not both.")
        versus = Versus.read(rival)
    composed = compose(
        file,
        at=at,
        yield_=yield_,
        rules=rules,
        burst=burst,
        versus=versus,
        world=world,
        map=map,
        map_square=map_square,
        places=places,
        table=table,
        encoding=encoding,
        options=options,
    )
    hidden = None if hide is None else one_or_many(hide)
    looks = given({"units": units, "hidden": hidden, "merge": merge})
    scenario = composed.scenario.but(**looks) if looks else composed.scenario
    return written(Result(scenario, composed.notes, maps=composed.maps), output, choices)


@takes_plain_values
def effects(
    file: File | None = None,
    *,
    distance: str | float | Iterable[str | float] = (),
    tokens: File | None = None,
    character: File | Iterable[File] = (),
    kind: str | None = None,
    seed: int | None = None,
    totals: bool = False,
    encoding: str | None = None,
    output: File | None = None,
    players: bool = False,
    tabletop: str | int | None = None,
    square: str | None = None,
    every_strike: bool = False,
    view: str | Sequence[float] | None = None,
    size: str | int | None = None,
    rules_text: bool = False,
    **words: Any,
) -> Result:
    """As `rings`, with tokens: at some distances, from a file, or both. A number is metres.

    >>> result = effects(yield_="100 kt", rules="gurps", burst="air", distance="2 mi", dr=1)
    >>> [hit.effect.working for hit in result.fates[0].hits if hit.effect.effect == "flash"]
    ['flash 20 - range 19 = +1: 6d']
    """
    # A bare number is a token's trait of that name, since no picture's size is one.
    if size is not None and (not isinstance(size, str) or re.fullmatch(r"[-+−\d. ]+", size)):
        words["size"], size = size, None
    choices = Choices(players, tabletop, square, read_view(view), size, rules_text, every_strike)
    check_output(output, choices, file, tokens, words.get("places"))
    known = {name for book in RULEBOOKS.values() for name in book.trait_fields.specs()}
    traits = {name: words.pop(name) for name in list(words) if name in known}
    strikes = rings(file, encoding=encoding, **words)
    scenario, notes = add_tokens(
        strikes.scenario,
        file=tokens,
        characters=one_or_many(character),
        distances=one_or_many(distance),
        kind=kind,
        encoding=encoding,
        traits=traits,
    )
    if not scenario.tokens:
        raise BlastmapError(
            "Say who is there: give a distance, such as 12 km, or a file of tokens."
        )
    scenario = scenario if seed is None else scenario.but(seed=seed)
    result = Result(scenario, strikes.notes + notes, totals=totals, maps=strikes.maps)
    return written(result, output, choices)


@takes_plain_values
def dose(
    *, rules: str | None = None, table: File | None = None, seed: int | None = None, **words: Any
) -> Dose:
    """What a dose of radiation does to one person.

    >>> dose(rules="traveller", rads=4500, suit="battle dress 14").rads
    450
    """
    house_rules, _ = read_house_rules(table)
    rulebooks = open_rulebooks(tuple(house_rules.items()))
    book = rulebooks[parse_rules(rules or next(iter(house_rules), DEFAULT_RULES))]
    if book.dose_fields is None:
        able = either(name for name, other in RULEBOOKS.items() if other.dose_fields)
        raise BlastmapError(f"The {book.name} rules have no procedure for a dose. Use {able}.")
    checked = book.dose_fields.of(words, book)
    if words.keys() <= book.trait_fields.specs().keys():
        raise BlastmapError("Say how large the dose is, such as 450 rads.")
    effect = book.dose(checked)
    parts = {part.name: getattr(effect, part.name) for part in fields(Effect)}
    return Dose(**parts, roll=rolled(effect, seed))


def written(result: ResultT, output: File | None, choices: Choices) -> ResultT:
    if output is not None:
        check_spares(output, result.maps)
        result.output, flaws = save(result, Path(output), choices)
        result.notes += flaws
    return result
