"""The actions that need a tab. Importing them makes their types known."""

from blastmap.workspace.commands import campaigns, choosing, files, pasting, pieces, places

__all__ = ["campaigns", "choosing", "files", "pasting", "pieces", "places"]
