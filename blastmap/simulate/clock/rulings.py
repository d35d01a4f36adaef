"""What the GM records by hand, at the clock's present time."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from blastmap.chance import roll, weigh
from blastmap.errors import BlastmapError, either, quoted
from blastmap.rules.fields import Values
from blastmap.rules.timing import CLEANED, SUCCESS, Care
from blastmap.scenario import Scenario, Strike, Token
from blastmap.scenario.record import DOSE, NOTE, Entry
from blastmap.simulate.clock import corrections
from blastmap.simulate.clock.character import Character
from blastmap.simulate.clock.running import entry_of, seeded
from blastmap.units import counted

RULING, TREATMENT = "ruling", "under treatment"


class Offer(NamedTuple):
    care: Care
    chance: float
    seconds: float
    is_in_time: bool


def give_dose(scenario: Scenario, tokens: Sequence[str], rules: str, source: Values) -> Scenario:
    book = scenario.rulebooks[rules]
    if book.dose_fields is None:
        raise BlastmapError(f"The {book.name} rules have no procedure for a dose.")
    dose = book.dose_fields.of(source, book)
    for token in [token for token in scenario.tokens if token.id in tokens]:
        scenario, who = _character(scenario, token)
        if not who.standing.is_gone:
            who.take_stock(scenario.now_s, book)
            box = scenario.find_token(token.inside) if token.inside else None
            rads = book.rads_through(dose, who.target(book, box))
            effects = list(book.timing.after_dose(rads, who.target(book)))
            who.take_effects(scenario.now_s, book, DOSE, effects)
        scenario = _with(scenario, who)
    return scenario


def offers(scenario: Scenario, token: Token) -> list[Offer]:
    """The treatments for its gravest sickness, which would end them all."""
    standing = scenario.standing(token)
    if not standing.sicknesses or standing.is_gone or TREATMENT in standing.conditions:
        return []
    each = [list(_offers(scenario, token, entry)) for entry in standing.sicknesses]
    return min(each, key=lambda some: sum(offer.chance * offer.is_in_time for offer in some))


def _offers(scenario: Scenario, token: Token, exposure: Entry) -> Iterator[Offer]:
    assert exposure.sickness
    book = scenario.rulebooks[exposure.sickness[0]]
    for care in book.timing.cares(exposure.sickness[1], book.target(token.kind, token.traits)):
        chance = math.prod(float(weigh(t.chance).by_label.get(SUCCESS, 0)) for t in care.tasks)
        starts_s = scenario.now_s + sum(task.seconds for task in care.tasks[:-1])
        seconds = sum(task.seconds for task in care.tasks)
        yield Offer(care, chance, seconds, starts_s - exposure.time_s <= care.within_s)


def treat(scenario: Scenario, token: Token, treatment: str) -> Scenario:
    """The tasks are rolled now, and their result is known when their time is up."""
    offered = {offer.care.name.lower(): offer for offer in offers(scenario, token)}
    if not offered:
        raise BlastmapError(f"No treatment is open to {quoted(token.name)} now.")
    if treatment.lower() not in offered:
        names = either(offer.care.name for offer in offered.values())
        raise BlastmapError(
            f"{quoted(treatment)} is not open to {quoted(token.name)}. Use {names}."
        )
    care, *_, is_in_time = offered[treatment.lower()]
    if not is_in_time:
        raise BlastmapError(f"It is too late for {care.name}.")
    scenario, who = _character(scenario, token)
    time_s, throws = scenario.now_s, list[str]()
    cause, random = f"{time_s!r} {care.name}", Random(f"{who.seed} {token.id} {time_s} {care.name}")
    text = f"{care.name} is begun" + f" ({care.price})" * bool(care.price) + "."
    who.record(who.entry(time_s, "treatment", text, cause=cause, gains=[TREATMENT]))
    ending: dict[str, Any] = {
        "text": f"{care.name} works, and the sickness is over.",
        "cures": [entry.cause for entry in who.standing.sicknesses],
        "heals": care.heals,
    }
    for task in care.tasks:
        result = roll(task.chance, random)
        time_s += task.seconds
        throws += (f"{task.name}: {throw}" for throw in result.throws)
        if SUCCESS not in result.labels:
            ending = {"text": f"The {task.name} fails, so {care.name} does nothing."}
            break
    who.expect(
        who.entry(time_s, "treatment", cause=cause, loses=[TREATMENT], dice=throws, **ending)
    )
    return _with(scenario, who)


def add_note(scenario: Scenario, token: Token | None, text: str) -> Scenario:
    if token:
        return _ruled(scenario, token, text, effect=NOTE)
    scenario = seeded(scenario)
    entry = Entry(time_s=scenario.now_s, effect=NOTE, text=text)
    return scenario.but(log=scenario.log.followed_by([entry]))


def set_figure(scenario: Scenario, token: Token, figure: str, amount: float) -> Scenario:
    """Make its `damage` or its `rads` so much."""
    more = amount - getattr(scenario.standing(token), figure)
    shown = f"{amount:,.0f} damage" if figure == "damage" else counted(amount, "rad")
    text = f"now has {shown}."
    return _ruled(scenario, token, text, **{figure: more}) if more else scenario


def end_condition(scenario: Scenario, token: Token, condition: str) -> Scenario:
    """With whatever else was to come of the same cause."""
    causes = [cause for name, cause in scenario.standing(token).causes if name == condition]
    lasting = [entry.cause for entry in scenario.standing(token).sicknesses]
    cures = [cause for cause in causes if cause in lasting or condition == TREATMENT]
    return _ruled(scenario, token, f"is rid of “{condition}”.", loses=[condition], cures=cures)


def heal(scenario: Scenario, token: Token) -> Scenario:
    """All but its rads, which stay for life."""
    standing = scenario.standing(token)
    coming = (e.cause for e in scenario.agenda if e.token_id == token.id and not e.unsets)
    cures = list(dict.fromkeys([*(cause for _, cause in standing.causes), *coming]))
    figures = {"damage": -standing.damage, "kills": -standing.kills}
    return _ruled(scenario, token, "is healed.", cures=cures, **figures)


def as_ruled(scenario: Scenario, place: int) -> Entry:
    """An entry of the log, with the figures that its corrections leave it."""
    entry = scenario.log.root[place]
    return corrections.ledger(scenario.log, entry.token_id).get(place, entry)


def overrule(scenario: Scenario, place: int, damage: int | None) -> Scenario:
    """Give an entry another damage; or with none strike it out, with all that comes of it."""
    entry = as_ruled(scenario, place)
    token, what = scenario.find_token(entry.token_id), entry.text.removeprefix(f"{entry.token}: ")
    about = {key: getattr(entry, key) for key in ("is_radiation", "strike", "sources")}
    about["corrects"] = place
    entries, standing = corrections.ledger(scenario.log, token.id), scenario.standing(token)
    if place not in entries:
        raise BlastmapError("That entry is a correction. Overrule the one that it corrects.")
    if damage is not None:
        more = corrections.difference(entries, {place: entry.but(damage=damage)}, standing)
        waived = more["damage"] - (damage - entry.damage)
        text = f"{damage:,} damage instead of {entry.damage:,}, for “{what}”"
        text += f" {waived:,} of the difference was healed already." * (waived > 0)
        return _ruled(scenario, token, text, damage=more["damage"], waived=waived, **about)
    places = corrections.with_sequels(entries, place)
    figures = corrections.difference(entries, corrections.struck_out(entries, places), standing)
    cures = list(dict.fromkeys(filter(None, (entries[n].cause for n in places))))
    text = f"Struck out: “{what}”{_taken_back(figures, has_sequels=len(places) > 1)}"
    return _ruled(scenario, token, text, cures=cures, strikes_out=places, **figures, **about)


def _taken_back(figures: dict[str, float], *, has_sequels: bool) -> str:
    damage, rads, kills = (-figures[key] for key in corrections.FIGURES)
    amounts = [f"{damage:,} damage"] * (damage > 0) + [counted(kills, "Kill")] * (kills > 0)
    amounts += [counted(rads, "rad")] * (rads > 0)
    sequels = " So is all that came of it." * has_sequels
    return sequels + f" That takes back {' and '.join(amounts)}." * bool(amounts)


def clean(scenario: Scenario, strike: Strike, damper: str) -> Scenario:
    """Roll a damper against the ground that a strike has contaminated."""
    scenario, weapon = seeded(scenario), strike.weapon(scenario.rulebooks)
    dampers = weapon.book.timing.dampers(weapon)
    if damper not in dampers:
        raise BlastmapError(f"{quoted(damper)} is not a damper in the {weapon.book.name} rules.")
    key = f"{scenario.seed} {strike.id} {len(scenario.log.root)}"
    result = roll(dampers[damper], Random(key))
    is_clean = SUCCESS in result.labels
    deed = "cleans" if is_clean else "fails to clean"
    text = f"A {damper} damper {deed} the ground of {strike.name}."
    entry = entry_of(strike, scenario.now_s, "damper", text, result.throws)
    if is_clean:
        scenario = scenario.with_strike(strike.but(options=strike.options | {CLEANED: True}))
    return scenario.but(log=scenario.log.followed_by([entry]))


def _ruled(scenario: Scenario, token: Token, text: str, **more: Any) -> Scenario:
    scenario, who = _character(scenario, token)
    who.record(who.entry(scenario.now_s, more.pop("effect", RULING), text, **more))
    return _with(scenario, who)


def _character(scenario: Scenario, token: Token) -> tuple[Scenario, Character]:
    scenario = seeded(scenario)
    assert scenario.seed is not None
    agenda = (entry for entry in scenario.agenda if entry.token_id == token.id)
    return scenario, Character(token, scenario.log.standings.get(token.id), agenda, scenario.seed)


def _with(scenario: Scenario, who: Character) -> Scenario:
    others = [entry for entry in scenario.agenda if entry.token_id != who.token.id]
    return scenario.but(log=scenario.log.followed_by(who.entries), agenda=[*others, *who.agenda])
