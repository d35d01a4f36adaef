"""The actions that need a tab. Importing them makes their types known."""

from blastmap.workspace.commands import (
    campaigns,
    choosing,
    clock,
    dosing,
    downloads,
    files,
    namesakes,
    pasting,
    pieces,
    pinning,
    plotting,
    throwing,
)

__all__ = [
    "campaigns",
    "choosing",
    "clock",
    "dosing",
    "downloads",
    "files",
    "namesakes",
    "pasting",
    "pieces",
    "pinning",
    "plotting",
    "throwing",
]
