from blastmap.geometry.terrain.ground import Ground

PHOTOGRAPHS: dict[str, Ground] = {}
