"""The interactive map: a Folium page, the scene that it draws, and the scripts that draw it."""
