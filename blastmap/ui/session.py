"""Tying one of Streamlit's sessions to a tab of the workspace."""

import streamlit as st
from starlette.middleware import Middleware
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from blastmap.server.channel import Channel
from blastmap.server.guard import BROWSER_COOKIE, Doorkeeper, Uncompressed, browser_id
from blastmap.workspace.library import library_of
from blastmap.workspace.tab import Tab

MIDDLEWARE = [Middleware(Doorkeeper, allows_host=is_host_allowed), Middleware(Uncompressed)]


def own_channel() -> Channel:
    if "channel" not in st.session_state:
        library = library_of(browser_id(st.context.cookies.get(BROWSER_COOKIE)))
        st.session_state.channel = Channel(Tab(library, st.query_params.to_dict()))
    channel: Channel = st.session_state.channel
    return channel


def own_tab() -> Tab:
    return own_channel().tab
