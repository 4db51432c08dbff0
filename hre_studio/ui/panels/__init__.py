"""The docked panels. They serve whichever editor is in front."""
