"""The rulebooks, behind one protocol."""

from blastmap.rules.book import AnyRulebook, Rulebook
from blastmap.rules.effects import FAMILIES, Effect, Fact, Family, Zone
from blastmap.rules.gurps.conventional import Conventional
from blastmap.rules.gurps.nuclear import Gurps
from blastmap.rules.mekton.book import Mekton
from blastmap.rules.miniatures.book import Miniatures
from blastmap.rules.registry import (
    RULEBOOKS,
    Rulebooks,
    open_rulebooks,
    parse_rules,
    read_house_table,
    register,
)
from blastmap.rules.traveller.book import Traveller
from blastmap.rules.weapon import Target, Weapon

__all__ = [
    "BATTLE_CHARGE",
    "BATTLE_RULES",
    "DEFAULT_RULES",
    "FAMILIES",
    "RULEBOOKS",
    "AnyRulebook",
    "Effect",
    "Fact",
    "Family",
    "Rulebook",
    "Rulebooks",
    "Target",
    "Weapon",
    "Zone",
    "open_rulebooks",
    "parse_rules",
    "read_house_table",
    "register",
]

DEFAULT_RULES = Traveller.name
# What a strike is on a battle map, unless the GM says otherwise.
BATTLE_RULES, BATTLE_CHARGE = Conventional.name, "grenade"

# Not through `register`, whose trial of each would have every command read every table.
RULEBOOKS.update({book.name: book for book in (Traveller, Gurps, Conventional, Miniatures, Mekton)})
