"""Battle maps: Universal VTT files, Foundry's scenes, and plain pictures."""
