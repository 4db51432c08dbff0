"""Circuit levels in the window."""
