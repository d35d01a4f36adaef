"""A typed place, which may be the name of several towns."""

from blastmap.geometry.spots import spots_like
from blastmap.scenario.edits.strikes import SetPlace
from blastmap.workspace.tab import Command, Tab

MOST_NAMESAKES = 12


class TypePlace(Command):
    """Go to the likeliest, and offer the others."""

    strike: str
    value: str = ""

    def run(self, tab: Tab) -> None:
        tab.do(SetPlace(strike=self.strike, value=self.value))
        is_own = tab.scenario.places.named(self.value)
        alike = [] if is_own else spots_like(self.value, tab.scenario.surface)
        towns = dict.fromkeys(spot.town for spot in alike)
        tab.choose(namesakes=list(towns)[1 : MOST_NAMESAKES + 1], namesakes_after=tab.done)


class PickNamesake(Command):
    """Go to one of the others, and offer the town that was left in its stead."""

    strike: str
    value: str = ""

    def run(self, tab: Tab) -> None:
        left = [s.town for s in tab.scenario.strikes if s.id == self.strike and s.town]
        tab.do(SetPlace(strike=self.strike, value=self.value))
        towns = dict.fromkeys([*left, *tab.choices.namesakes])
        tab.choose(namesakes=[t for t in towns if t != self.value], namesakes_after=tab.done)
