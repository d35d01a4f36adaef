"""The parts of a GURPS Character Sheet file that matter here, in any of its JSON versions.

Newer files hold GCS's own sums, under `calc`. Older ones hold only what was bought, and no version
holds the size that traits add, so those bonuses are added up here.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, ConfigDict, Field, model_validator

from blastmap.model import Model

ALL = "all"
"""As a kind of damage, or as a hit location."""
_TORSO = {"torso", "chest", "body"}
_WHOLE_BODY = {ALL, "full_body", "full_body_except_eyes"}

Amount = Annotated[float, Field(ge=-1e15, le=1e15)]


class Part(Model):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if value not in (None, "")}


class Feature(Part):
    type: str = ""
    amount: Amount = 0
    per_level: bool = False
    multiply: bool = False
    attribute: str = ""
    limitation: str = "none"
    location: str = ""
    locations: tuple[str, ...] = ()
    specialization: str = ALL


class Row(Part):
    """A trait, a piece of equipment, or a modifier of either."""

    disabled: bool = False
    equipped: bool = False
    quantity: Amount = 1
    levels: Amount = Field(0, validation_alias=AliasChoices("levels", "level"))
    use_level_from_trait: bool = False
    features: tuple[Feature, ...] = ()
    modifiers: tuple["Row", ...] = ()
    children: tuple["Row", ...] = ()


class Sums(Part):
    value: Amount | None = None
    dr: dict[str, Amount] | Amount | None = None


class Attribute(Part):
    attr_id: str = ""
    adj: Amount = 0
    damage: Amount = 0
    calc: Sums = Sums()


class Location(Part):
    id: str = ""
    table_name: str = ""
    slots: Amount = 0
    hit_penalty: Amount = 0
    dr_bonus: Amount = 0
    calc: Sums = Sums()

    @property
    def is_torso(self) -> bool:
        return self.id.lower() in _TORSO


class Body(Part):
    locations: tuple[Location, ...] = ()


class Settings(Part):
    body: Body = Field(Body(), validation_alias=AliasChoices("body_type", "hit_locations"))


class Profile(Part):
    name: str = ""
    weight: str = ""
    size: Amount = Field(0, alias="SM")
    portrait: str = ""


class Sheet(Part):
    profile: Profile = Profile()
    settings: Settings = Settings()
    attributes: tuple[Attribute, ...] = ()
    traits: tuple[Row, ...] = Field((), validation_alias=AliasChoices("traits", "advantages"))
    equipment: tuple[Row, ...] = ()
    # The first versions have these in place of `attributes`.
    ST: Amount | None = None
    HT: Amount = 10
    HP_adj: Amount = 0
    hp_damage: Amount = 0

    def attribute(self, id: str) -> Attribute | None:
        if self.attributes or self.ST is None:
            return next((each for each in self.attributes if each.attr_id == id), None)
        adj = {"st": self.ST - 10, "ht": self.HT - 10, "hp": self.HP_adj}[id]
        return Attribute.model_construct(adj=adj, damage=self.hp_damage)

    def score(self, id: str) -> float:
        """ST, HT or HP."""
        own = self.attribute(id) or Attribute()
        if own.calc.value is not None:
            return own.calc.value
        return (self.score("st") if id == "hp" else 10) + own.adj + self.bonus(id)

    def bonus(self, id: str) -> float:
        return sum(
            amount
            for feature, amount in self._features("attribute_bonus")
            if feature.attribute.lower() == id and feature.limitation == "none"
        )

    @property
    def trunk(self) -> Location:
        """The torso; or in a body without one, the part that is easiest to hit."""
        return max(
            self.settings.body.locations or [Location(id="torso")],
            key=lambda part: (part.id == "torso", part.is_torso, part.hit_penalty, part.slots),
        )

    def dr(self, part: Location) -> dict[str, float]:
        """Against all damage, and what is added to that against some kinds."""
        if part.calc.dr is not None:
            return part.calc.dr if isinstance(part.calc.dr, dict) else {ALL: part.calc.dr}
        sums = defaultdict[str, float](float, {ALL: part.dr_bonus})
        for feature, amount in self._features("dr_bonus"):
            covered = {place.lower() for place in (feature.location, *feature.locations)}
            if covered & {part.id.lower(), *_WHOLE_BODY}:
                sums[feature.specialization.lower()] += amount
        return sums

    def _features(self, type: str) -> Iterator[tuple[Feature, float]]:
        for row in (*_enabled(self.traits), *_worn(self.equipment)):
            for source in (row, *_enabled(row.modifiers)):
                levels = row.levels if source.use_level_from_trait else source.levels
                for feature in source.features:
                    if feature.type == type and not feature.multiply:
                        yield feature, feature.amount * (levels if feature.per_level else 1)


def _enabled(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if not row.disabled:
            yield row
            yield from _enabled(row.children)


def _worn(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        if row.equipped and row.quantity > 0:
            yield row
            yield from _worn(row.children)
