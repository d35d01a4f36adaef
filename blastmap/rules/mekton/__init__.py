"""“Nuclear Warfare” for Mekton Z: radiation that lingers, and adds up over a lifetime."""
