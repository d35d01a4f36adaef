"""One module for each part of the side panel."""
