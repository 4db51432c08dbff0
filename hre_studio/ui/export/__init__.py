"""Pictures and reports that leave the studio. They know a kind only through `ui.kind`."""
