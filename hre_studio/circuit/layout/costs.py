"""What makes a drawing worse, measured in cells of wire."""

BEND = 3
JOG = 2 * BEND + 3
"""A level wire into a pin that lies off the gate's centre line takes a small, fussy step."""
CROSSING = 20
CLASH = 32
"""For each cell that two signals, or a signal and a part, would have to share."""
OVER_TEXT = 12
CROWDED = 2
"""For each cell of another part that lies next to a part."""
CRAMPED = 2
"""A wire with no cell to spare between its ends."""
OUT_OF_LINE = 2
"""A part that stands between the columns of the layers."""
DRIFT = 0.3
"""For each cell that a selected part moves from where it was."""
