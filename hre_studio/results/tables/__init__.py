"""Tables of the selected plays: their events, levels, phases, mistakes and solutions."""
