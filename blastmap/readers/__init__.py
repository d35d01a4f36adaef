"""A module or folder for each format that comes in."""
