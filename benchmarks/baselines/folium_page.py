"""streamlit-folium pages with nothing on them but a yield box and the map.

`?recipe=group` keeps one map and sends a feature group. `?recipe=map` makes a new map each run.
"""

import folium
import streamlit as st
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from xstatic.pkg.leaflet import BASE_DIR as LEAFLET

import blastmap

HOME = (48.858, 2.294)


def page():
    # A component registers itself only if it is imported during a run.
    from streamlit_folium import st_folium

    st.set_page_config(layout="wide")
    size = st.text_input("Yield", "100 kt")
    clicked = (st.session_state.get("map") or {}).get("last_clicked")
    at = (clicked["lat"], clicked["lng"]) if clicked else HOME

    chart = folium.Map(HOME, zoom_start=12, tiles=None)
    # Leaflet comes from this machine, as it does for blastmap, and nothing else is loaded.
    chart.default_js = [("leaflet", "/leaflet/leaflet.js")]
    chart.default_css = [("leaflet_css", "/leaflet/leaflet.css")]
    group = folium.FeatureGroup()
    folium.GeoJson(
        blastmap.rings(at=at, yield_=size).__geo_interface__,
        marker=folium.CircleMarker(radius=4),
        style_function=lambda feature: {
            "color": feature["properties"].get("stroke"),
            "fillOpacity": 0.07,
        },
    ).add_to(group)
    look = {"height": 700, "use_container_width": True, "returned_objects": ["last_clicked"]}
    if st.query_params["recipe"] == "group":
        st_folium(chart, key="map", feature_group_to_add=group, **look)
    else:
        st_folium(chart.add_child(group), key="map", **look)


app = st.App(page, routes=[Mount("/leaflet", StaticFiles(directory=LEAFLET))])
