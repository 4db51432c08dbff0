"""Grid levels in the window."""
