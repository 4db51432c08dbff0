"""Internal: the window."""
