"""Internal: what both kinds of level share. Free of Qt."""
