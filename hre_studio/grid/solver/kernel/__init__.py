"""The annealer's inner loop, compiled by Numba. Only a search's own processes run it."""
