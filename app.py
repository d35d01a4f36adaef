"""`streamlit run app.py`. Streamlit finds the app only if it is made in this file."""

import streamlit as st

from blastmap.server.routes import ROUTES
from blastmap.ui.page import page
from blastmap.ui.session import MIDDLEWARE

app = st.App(page, routes=ROUTES, middleware=MIDDLEWARE)
