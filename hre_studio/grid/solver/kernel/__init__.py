"""The annealer's inner loop, compiled by Numba. Only a search's own processes import it."""

SHARE_FILE = "compiled-share"
"""The file in Numba's cache that tells how far the compiling has come."""
