"""What the server answers beside Streamlit's own page: routes, and each tab's socket."""
