"""The clock: it sets strikes off, moves tokens, and records what happens to them."""

from blastmap.simulate.clock.running import advance, detonate, next_event_s, route_preview

__all__ = ["advance", "detonate", "next_event_s", "route_preview"]
