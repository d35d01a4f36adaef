"""A module or folder for each format that goes out."""
