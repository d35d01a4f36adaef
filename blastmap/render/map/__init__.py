"""The interactive map: a Folium page, and the scripts that paint a scene on it."""
