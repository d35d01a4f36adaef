"""A sixth rulebook, written from outside the package. Run it as the command."""

import math

import blastmap
from blastmap.cli import main
from blastmap.rules.fields import Fields, field


class Options(Fields):
    mana: int = field(1, "Mana", "Multiplies the radius.", bounds=(1, 9))


@blastmap.register
class Fireball(blastmap.Rulebook):
    name = "fireball"
    title = "Fireball"
    option_fields = Options

    def zones(self, weapon):
        radius_m = 100 * math.sqrt(weapon.kt) * weapon.options.mana
        dice = blastmap.Dice.parse("8d6")
        yield blastmap.Zone("firestorm", "scorch", "Scorch", radius_m, "All take 8d6.", dice=dice)


if __name__ == "__main__":
    main()
