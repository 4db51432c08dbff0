"""The Analysis dock of a circuit."""
