"""Rings to scale, for a virtual tabletop or a real one."""
