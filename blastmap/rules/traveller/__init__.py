"""The atomics appendix for MegaTraveller."""
