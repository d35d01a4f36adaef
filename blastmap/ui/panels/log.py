"""The log: what happened and when, the latest first. An entry opens to its dice."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from blastmap.scenario import Token
from blastmap.scenario.naming import told_apart
from blastmap.scenario.record import NOTE, Entry
from blastmap.simulate.clock.rulings import RULING, as_ruled
from blastmap.times import show_span
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import button, choice, entry, pager, text
from blastmap.workspace.commands.choosing import Choose
from blastmap.workspace.commands.clock import AddNote, Overrule
from blastmap.workspace.commands.downloads import Download
from blastmap.workspace.view import View

ENTRIES_A_PAGE, LATEST_OF_A_TOKEN = 20, 5


def show(view: View) -> None:
    tokens, chosen = view.scenario.tokens, view.choices
    names = dict(zip((t.id for t in tokens), told_apart(t.name for t in tokens), strict=True))
    whose = chosen.log_token if chosen.log_token in names else None
    row(
        choice("log-token", "Log of", {None: "Everyone", **names}, whose, Choose(name="log_token")),
        text("note", "Add a note", "", AddNote(token=whose), empties=True, style="wide"),
    )
    places = _places(view, whose)
    page = min(chosen.log_page, max(0, len(places) - 1) // ENTRIES_A_PAGE)
    _list(view, "log", places[page * ENTRIES_A_PAGE : (page + 1) * ENTRIES_A_PAGE])
    turn = partial(Choose, name="log_page")
    row(*pager("log-page", "Entries listed", page, ENTRIES_A_PAGE, len(places), turn))
    row(
        *(
            button(f"log{kind}", label, Download(extension=kind, of_play=True), icon="download")
            for kind, label in ((".md", "Log as Markdown"), (".csv", "Log as CSV"))
        )
    )


def show_latest(view: View, token: Token) -> None:
    places = _places(view, token.id)
    _list(view, "own", places[:LATEST_OF_A_TOKEN])
    if len(places) > LATEST_OF_A_TOKEN:
        markup.quiet(f"… and {len(places) - LATEST_OF_A_TOKEN:,} more, in the log.")


def _places(view: View, whose: str | None) -> Sequence[int]:
    """Those of a token's entries in the log, or of everyone's; the latest first."""
    entries = view.scenario.entries
    places = range(len(entries))[::-1]
    return places if whose is None else [n for n in places if entries[n].token_id == whose]


def _list(view: View, group: str, places: Sequence[int]) -> None:
    log = view.scenario.entries
    entries = [(place, log[place]) for place in places]
    keys, opened = [f"{group}-{place}" for place, _ in entries], view.choices.open_entry
    rows = [
        entry(
            key,
            show_span(each.time_s),
            each.text,
            [],
            Choose(name="open_entry", value=None if key == opened else key),
            is_open=key == opened,
            style="logged",
        )
        for key, (_, each) in zip(keys, entries, strict=True)
    ]
    cut = keys.index(opened) + 1 if opened in keys else 0
    with st.container(key=f"list-{group}"):
        row(*rows[: cut or None], key=group, style="stack")
        if cut:
            _opened(view, *entries[cut - 1])
            row(*rows[cut:], key=f"rest of {group}", style="stack")


def _opened(view: View, place: int, each: Entry) -> None:
    source = f"From {each.strike}. " if each.strike and each.token else ""
    markup.quiet(source + ("; ".join(each.dice) or "No dice were thrown."))
    is_closed = place < len(view.scenario.log.root)
    if is_closed and each.token_id in view.scenario.names and each.effect not in (RULING, NOTE):
        damage, action = as_ruled(view.scenario, place).damage, Overrule(entry=place)
        row(
            text(f"overrule-{place}", "Damage instead", str(damage), action),
            button(f"strike-out-{place}", "Strike out", action),
            style="compact",
        )
