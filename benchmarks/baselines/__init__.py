"""The usual recipes, written as well as they can be. They draw the same rings as blastmap."""
