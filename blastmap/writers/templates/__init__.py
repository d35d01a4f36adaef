"""The selected strike's rings to scale, for a virtual tabletop or a real one."""
