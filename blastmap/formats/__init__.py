"""One module for each file format, in or out."""
