"""What an overruling changes. Harm that has since been healed cannot be taken back again."""

from itertools import takewhile

from blastmap.scenario.record import Entry, Log, Standing

Ledger = dict[int, Entry]
"""One token's entries by their places in the log, with the figures that corrections leave them."""

FIGURES = ("damage", "rads", "kills")


def ledger(log: Log, token_id: str | None) -> Ledger:
    entries = Ledger()
    for place, entry in enumerate(log.root):
        if entry.token_id != token_id:
            continue
        if entry.strikes_out:
            entries |= struck_out(entries, entry.strikes_out)
        elif entry.corrects is not None and (old := entries.get(entry.corrects)):
            entries[entry.corrects] = old.but(damage=old.damage + entry.damage - entry.waived)
        else:
            entries[place] = entry
    return entries


def struck_out(entries: Ledger, places: tuple[int, ...]) -> Ledger:
    nothing = dict.fromkeys(FIGURES, 0)
    return {place: entries[place].but(**nothing) for place in places if place in entries}


def with_sequels(entries: Ledger, place: int) -> tuple[int, ...]:
    """The places of an entry and of all that has come of it."""
    first, later = entries[place], [n for n in entries if n > place]

    def is_its_check(n: int) -> bool:
        """The roll that a dose calls for may be an entry of its own, straight after it."""
        each = entries[n]
        is_with_it = (each.time_s, each.strike) == (first.time_s, first.strike)
        return is_with_it and each.is_radiation and not each.rads

    roots = [place, *takewhile(is_its_check, later if first.rads else ())]
    causes = {entries[n].cause for n in roots} - {""}
    sequels = (n for n in later if entries[n].cause in causes and entries[n].time_s > first.time_s)
    return (*roots, *sequels)


def difference(entries: Ledger, changed: Ledger, standing: Standing) -> dict[str, float]:
    """What a token's figures gain, had some of its entries been otherwise from the start."""
    was, now = _replayed(entries), _replayed(entries | changed)
    return {
        key: max(getattr(now, key) - getattr(was, key), -getattr(standing, key)) or 0
        for key in FIGURES
    }


def _replayed(entries: Ledger) -> Standing:
    standing = Standing()
    for entry in entries.values():
        least = {key: -getattr(standing, key) for key in FIGURES}
        if entry.heals:
            least["damage"] = -standing.radiation_damage
        figures = {key: max(getattr(entry, key), least[key]) for key in FIGURES}
        standing.add(entry.model_copy(update=figures))
    return standing
