"""Worlds, places, geodesic rings and distances. It knows no rules."""
