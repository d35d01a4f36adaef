"""What is drawn and how it looks, for the map and for pictures alike."""
