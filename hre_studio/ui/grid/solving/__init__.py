"""The solver in the window: Solve, Shrink, Shortcuts and the player's hints."""
