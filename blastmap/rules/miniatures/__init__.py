"""The rules for small nukes on a skirmish table."""
