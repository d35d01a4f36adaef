"""The players' screen, and the switches that say what the players may see."""

from typing import Any

import segno
import streamlit as st

from blastmap.scenario.edits.secrets import SetSecret
from blastmap.server.players.commands import (
    CloseScreen,
    OpenScreen,
    ReplaceScreenAddress,
    ShareScreen,
)
from blastmap.server.players.port import PORT
from blastmap.ui import markup
from blastmap.ui.component import row
from blastmap.ui.controls import Control, button, note, switch
from blastmap.workspace.view import View


def show_screen(view: View) -> None:
    opener = button("screen", "Players' screen", OpenScreen(), icon="tv")
    if not PORT.screen.is_open:
        row(opener, note("about-screen", "For the TV. It shows strikes with an open eye."))
        return
    with st.container(border=True):
        close = button("close-screen", "Turn off", CloseScreen())
        if not PORT.screen.shows(view.header):
            markup.quiet("The players' screen shows another campaign.")
            row(button("take-screen", "Show this one", OpenScreen(with_window=False)), close)
            return
        row(opener, close)
        row(switch("share", "Share with phones on this network", PORT.is_shared, ShareScreen()))
        urls = PORT.shared_urls()
        if urls:
            st.image(segno.make(urls[0]).png_data_uri(scale=5), "Scan this, or type an address.")
        elif PORT.is_shared:
            markup.quiet("This computer is on no network.")
        st.code("\n".join(urls or [PORT.url()]), language=None, wrap_lines=True)
        row(button("new-address", "Replace the address", ReplaceScreenAddress()))


def eye(view: View, among: Any, id: str | None, name: str, *, is_secret: bool) -> list[Control]:
    """One piece's switch, which also says how it stands."""
    # Strikes may start shown, so the GM must be able to hide one before the screen is on.
    if not (view.minds_secrets or among == "strikes" or (among == "places" and is_secret)):
        return []
    action = SetSecret(among=among, pieces=(str(id),), value=not is_secret)
    label = f"{name} is secret. Show it" if is_secret else f"{name} is shown. Make it secret"
    icon = "visibility_off" if is_secret else "visibility"
    style = "plain unlabelled eye" + " open" * (not is_secret)
    return [button(f"eye-{among}-{id}", label, action, icon=icon, style=style)]


def show_party(view: View) -> None:
    tokens = view.scenario.tokens
    if not view.minds_secrets:
        return
    shown = sum(not token.is_secret for token in tokens)
    action = SetSecret(among="tokens", value=shown == len(tokens))
    row(
        note("tokens-shown", f"Players see {shown} of {len(tokens)}."),
        button("show-tokens", "Hide all" if action.value else "Show all", action, style="plain"),
        style="compact",
    )
